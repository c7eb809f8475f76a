package format

import (
	"io"
	"net/url"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/build"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// sarifLog is SARIF 2.1.0, with what GitHub's code scanning requires.
type sarifLog struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type run struct {
	Tool struct {
		Driver driver `json:"driver"`
	} `json:"tool"`
	Invocations []invocation `json:"invocations"`
	ColumnKind  string       `json:"columnKind"`
	Results     []result     `json:"results"`
}

type driver struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	Rules   []rule `json:"rules"`
}

type invocation struct {
	ExecutionSuccessful bool           `json:"executionSuccessful"`
	Notifications       []notification `json:"toolExecutionNotifications,omitempty"`
}

type notification struct {
	Message text `json:"message"`
}

type rule struct {
	ID                   string `json:"id"`
	ShortDescription     text   `json:"shortDescription"`
	FullDescription      text   `json:"fullDescription"`
	Help                 text   `json:"help"`
	DefaultConfiguration struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type text struct {
	Text string `json:"text"`
}

type result struct {
	RuleID              string     `json:"ruleId"`
	Level               string     `json:"level"`
	Message             text       `json:"message"`
	Locations           []location `json:"locations"`
	RelatedLocations    []location `json:"relatedLocations,omitempty"`
	PartialFingerprints struct {
		// GitHub matches alerts by this key and no other.
		Primary string `json:"primaryLocationLineHash"`
	} `json:"partialFingerprints"`
}

type location struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			StartLine   int `json:"startLine"`
			StartColumn int `json:"startColumn,omitempty"`
			EndLine     int `json:"endLine,omitempty"`
			EndColumn   int `json:"endColumn,omitempty"`
		} `json:"region"`
	} `json:"physicalLocation"`
	Message *text `json:"message,omitempty"`
}

var levels = map[checks.Severity]string{checks.Notice: "note", checks.Warning: "warning", checks.Error: "error"}

// In a message, brackets make a link and braces a placeholder.
var escapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func at(path string, line, column int) location {
	var l location
	l.Physical.Artifact.URI = (&url.URL{Path: path}).String()
	l.Physical.Region.StartLine, l.Physical.Region.StartColumn = line, column
	return l
}

func writeSARIF(w io.Writer, c Check) error {
	r := run{ColumnKind: "unicodeCodePoints", Results: []result{}, Invocations: []invocation{{ExecutionSuccessful: len(c.Skipped) == 0}}}
	r.Tool.Driver = driver{Name: "skillsteward", Version: build.Version()}
	for _, known := range c.Rules {
		described := rule{ID: known.ID, ShortDescription: text{known.Summary.In(c.Locale)}, FullDescription: text{known.Explanation.In(c.Locale)}, Help: text{known.Explanation.In(c.Locale)}}
		described.DefaultConfiguration.Level = levels[known.Severity]
		r.Tool.Driver.Rules = append(r.Tool.Driver.Rules, described)
	}
	for _, s := range c.Skipped {
		r.Invocations[0].Notifications = append(r.Invocations[0].Notifications, notification{text{escapes.Replace(s.Path + ": " + s.Reason)}})
	}
	for _, f := range c.Findings {
		found := result{RuleID: f.Rule, Level: levels[f.Severity], Message: text{escapes.Replace(f.Message + "\n" + f.Help)}, Locations: []location{at(f.Path, f.Line, f.Column)}}
		region := &found.Locations[0].Physical.Region
		region.EndLine, region.EndColumn = f.EndLine, f.EndColumn
		found.PartialFingerprints.Primary = f.Fingerprint + ":1"
		for i, related := range f.Related {
			other := at(related.Path, related.Line, 0)
			other.ID, other.Message = i+1, &text{escapes.Replace(related.Note)}
			found.RelatedLocations = append(found.RelatedLocations, other)
		}
		r.Results = append(r.Results, found)
	}
	return plain.WriteJSON(w, sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []run{r}})
}
