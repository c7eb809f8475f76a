package host_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/host"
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
	want := introduction + marker + hostTable() + folderTable() + limitTable()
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
			text := fmt.Sprintf("`~/%s/%s`", folder.Base, folder.Path)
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
	out.WriteString(section("Limits", "Host", "Name", "Description"))
	for _, h := range host.All() {
		out.WriteString(row(h.Name.In(lang.English), describeLimit(h.NameLimit), describeLimit(h.DescriptionLimit)))
	}
	return out.String()
}

func describeLimit(limit host.Limit) string {
	unit := "characters"
	if limit.UTF16 {
		unit = "UTF-16 units"
	}
	if limit.WithWhenToUse {
		unit += ", `when_to_use` included"
	}
	switch limit.Past {
	case host.Unknown:
		return "not known"
	case host.Loads:
		return "none"
	case host.Misreads:
		return fmt.Sprintf("cut at %d %s", limit.Max, unit)
	default:
		return fmt.Sprintf("dropped past %d %s", limit.Max, unit)
	}
}
