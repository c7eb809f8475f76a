package host_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/host/hosttest"
	"github.com/skillsteward/skillsteward/internal/lang"
)

var update = flag.Bool("update", false, "rewrite the generated tables in docs/hosts.md")

func TestGeneratedPage(t *testing.T) {
	const file, marker = "../../docs/hosts.md", "<!-- The rest is generated from checks/host/table.go. -->\n"
	page, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(page), marker)
	want := introduction + marker + hostTable() + folderTable() + limitTable() + traitTable()
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error("docs/hosts.md is stale; run `go test ./checks/host -run Generated -update`")
	}
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func section(title string, columns ...string) string {
	return "\n## " + title + "\n\n" + row(columns...) + strings.Repeat("| --- ", len(columns)) + "|\n"
}

func hostTable() string {
	var out strings.Builder
	out.WriteString(section("Hosts and evidence", "Value in `hosts`", "Host", "Checked by default", "Version", "Evidence"))
	for _, h := range host.All() {
		byDefault := "yes"
		if h.OptIn {
			byDefault = "no"
		}
		out.WriteString(row("`"+string(h.ID)+"`", h.Name.In(lang.English), byDefault, h.Basis.Version, fmt.Sprintf("%s (%s)", h.Basis.Method, h.Basis.Source)))
	}
	return out.String()
}

func folderTable() string {
	var out strings.Builder
	out.WriteString(section("Folders", "Host", "In a project", "In the home folder"))
	for _, h := range host.All() {
		var home []string
		for _, folder := range h.Home {
			text := "`" + path.Join("~", folder.Base, folder.Path) + "`"
			if folder.Variable != "" {
				text += fmt.Sprintf(" (`$%s/%s` if that is set)", folder.Variable, folder.Path)
			}
			home = append(home, text)
		}
		if len(h.Project) > 0 {
			out.WriteString(row(h.Name.In(lang.English), "`"+strings.Join(h.Project, "`, `")+"`", strings.Join(home, ", ")))
		}
	}
	return out.String()
}

func limitTable() string {
	var out strings.Builder
	out.WriteString(section("Limits", "Host", "Name", "Description", "Frontmatter", "File"))
	for _, h := range host.All() {
		out.WriteString(row(h.Name.In(lang.English), describeLimit(h.NameLimit), describeLimit(h.DescriptionLimit), describeLimit(h.FrontmatterLimit), describeLimit(h.FileLimit)))
	}
	return out.String()
}

func traitTable() string {
	columns := []string{"The skill has"}
	for _, h := range host.All() {
		columns = append(columns, "`"+string(h.ID)+"`")
	}
	var out strings.Builder
	out.WriteString(section("Unusual files", columns...))
	for _, trait := range hosttest.Traits() {
		cells := []string{string(trait)}
		for _, h := range host.All() {
			outcome, evidence := h.On(trait)
			switch {
			case outcome == host.Unknown:
				cells = append(cells, "?")
			case evidence.Method != h.Basis.Method:
				cells = append(cells, outcome.String()+"†")
			default:
				cells = append(cells, outcome.String())
			}
		}
		out.WriteString(row(cells...))
	}
	return out.String() + "\n† Inferred or read in the source, so weaker than the host's other evidence. A question mark means not known.\n"
}

func describeLimit(limit host.Limit) string {
	unit := map[host.Unit]string{host.CodePoints: "characters", host.UTF16Units: "UTF-16 units", host.Bytes: "bytes"}[limit.Unit]
	if limit.WithWhenToUse {
		unit += ", `when_to_use` included"
	}
	if limit.Method != "" {
		unit += " (" + string(limit.Method) + ")"
	}
	switch limit.Past {
	case host.Unknown:
		return "not known"
	case host.Loads:
		return "none"
	case host.Misreads, host.Respells:
		return fmt.Sprintf("cut at %d %s", limit.Max, unit)
	default:
		return fmt.Sprintf("dropped past %d %s", limit.Max, unit)
	}
}
