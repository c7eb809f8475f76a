package usage

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func scan(t *testing.T, text string) (events []Event, faults []string) {
	t.Helper()
	err := Scan(t.Context(), strings.NewReader(text), func(line int, event Event, fault error) {
		if fault != nil {
			faults = append(faults, fmt.Sprintf("%d: %v", line, fault))
		} else {
			events = append(events, event)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return events, faults
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const line = `{"time": "2026-01-05T00:00:00Z", "skill": "deploy", "kind": "fail", "revision": "0a1b2c3d4e5f", "actor": "ci", "reason": "超时"}`
	want := Event{time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC), "deploy", Fail, "0a1b2c3d4e5f", "ci", "超时"}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line + "\r\n")
	forms := []string{line, "\ufeff" + line + "\r\n", "\n \r\n" + line + "\n\n", "\n\ufeff" + line, utf16, strings.Replace(line, `"kind": "fail"`, `"Kind": "FAIL", "extra": [1]`, 1)}
	for _, spelling := range []string{"2026-01-05", "2026/1/5", "2026-01-05 00:00:00", "2026-01-05T08:00:00+08:00", "2026-01-05T08:00:00.000+0800", "2026-01-05 08:00:00 +0800", "2026-01-05T08:00+0800", "2026-01-05 00:00:00 UTC", "2026年1月5日"} {
		forms = append(forms, strings.Replace(line, "2026-01-05T00:00:00Z", spelling, 1))
	}
	for _, form := range forms {
		if events, faults := scan(t, form); !slices.Equal(events, []Event{want}) || faults != nil {
			t.Errorf("%q gave %v and %v", form, events, faults)
		}
	}
}

func TestAMalformedLineCostsOnlyItself(t *testing.T) {
	events, faults := scan(t, strings.Join([]string{
		`{"time": "2026-01-05", "skill": "a", "kind": "re`,
		`{"time": "05/01/2026", "skill": "a", "kind": "read"}`,
		`{"time": 1767571200, "skill": "a", "kind": "read"}`,
		`{"time": "2026-01-05", "skill": "a", "kind": "used"}`,
		strings.Repeat("x", 3*maxLine),
		`{"time": "0001-01-01T00:00:00Z", "skill": "a", "kind": "read"}`,
		`{"time": "2026-01-05", "skill": "a", "kind": "read"}`,
	}, "\n"))
	wants := []string{"1: the line is not one JSON", "2: `05/01/2026` is not a date", "3: `time` must be text", "4: `kind` must be", "5: the line is longer", "6: `time` is missing"}
	if len(events) != 1 || !slices.EqualFunc(faults, wants, strings.HasPrefix) {
		t.Errorf("got %v and %q", events, faults)
	}
}

func TestConcurrentAppendsDoNotInterleave(t *testing.T) {
	name := filepath.Join(t.TempDir(), "usage.jsonl")
	if err := os.WriteFile(name, []byte(`{"time": "2026-01-05", "skill": "unended", "kind": "read"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	var writers sync.WaitGroup
	for range 200 {
		writers.Go(func() {
			if err := Append(name, Event{Time: time.Now(), Skill: "a", Kind: Fail, Reason: strings.Repeat("长\n", 500)}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	text, _ := os.ReadFile(name)
	if events, faults := scan(t, string(text)); len(events) != 201 || faults != nil || len([]rune(events[1].Reason)) != MaxReason {
		t.Errorf("got %d events and %v", len(events), faults)
	}
}

func TestAppendingToUTF16IsRefused(t *testing.T) {
	name := filepath.Join(t.TempDir(), "usage.jsonl")
	if err := os.WriteFile(name, []byte("\xff\xfe\n\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Append(name, Event{Skill: "a", Kind: OK}); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestCommentsAsPeopleTypeThem(t *testing.T) {
	for body, want := range map[string][]Event{
		"/skillsteward feedback deploy ok":                                 {{Skill: "deploy", Kind: OK}},
		"Thanks.\r\n\r\n /SkillSteward  Feedback `deploy` FAIL: \"slow\"":  {{Skill: "deploy", Kind: Fail, Reason: "slow"}},
		"/skillsteward\u3000feedback 部署 fail `a` 和 `b`":                    {{Skill: "部署", Kind: Fail, Reason: "`a` 和 `b`"}},
		"/skillsteward feedback a fail `slow`\nrevision: `0a1b2c3d4e5f`":   {{Skill: "a", Kind: Fail, Reason: "slow", Revision: "0a1b2c3d4e5f"}},
		"/skillsteward feedback a ok\n/skillsteward feedback b ok":         {{Skill: "a", Kind: OK}, {Skill: "b", Kind: OK}},
		"> /skillsteward feedback a fail\nSay /skillsteward feedback a ok": nil,
		"````\n```\n/skillsteward feedback a fail\n````":                   nil,
	} {
		var got []Event
		for _, command := range Commands(body) {
			event, err := command.Feedback()
			if got = append(got, event); err != nil {
				t.Errorf("%q: %v", body, err)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gave %v", body, got)
		}
	}
}

func TestAPostedCommentReadsBackAsOneEvent(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"`", "```", "\n", " ", `"`, "@all", "超时", "/skillsteward feedback b ok", "revision: x"})
	for seed := range 300 {
		reason := strings.Join(rapid.SliceOfN(pieces, 0, 6).Example(seed), "")
		want := Event{Skill: "ops/my_skill 2", Kind: Fail, Revision: "0a1b2c3d4e5f", Reason: Shorten(reason)}
		commands := Commands(Comment(want))
		if got, err := commands[0].Feedback(); len(commands) != 1 || got != want || err != nil {
			t.Fatalf("%q gave %v, %v", Comment(want), got, err)
		}
	}
}
