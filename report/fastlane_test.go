package report_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"go.yaml.in/yaml/v3"
)

const (
	entry    = "skills/deploy/SKILL.md"
	original = "---\nname: deploy\ndescription: Deploys the service.\nallowed-tools: Read\nversion: 1.0.0\ntitle_zh: 部署\n---\n\nRun the script.\n"
)

func approving(text string) fstest.MapFS {
	return fstest.MapFS{
		".skillsteward.yml":    {Data: []byte("approve-translations: true\ncompanions: CHANGELOG.md\nfail-on: never\n")},
		entry:                  {Data: []byte(text)},
		"skills/deploy/run.sh": {Data: []byte("make deploy\n")},
	}
}

type edit func(fstest.MapFS)

func swap(old, replacement string) edit {
	return func(tree fstest.MapFS) {
		tree[entry] = &fstest.MapFile{Data: []byte(strings.Replace(string(tree[entry].Data), old, replacement, 1)), Mode: tree[entry].Mode}
	}
}

func addField(lines string) edit { return swap("\n---\n\n", "\n"+lines+"\n---\n\n") }

func addFile(name string) edit {
	return func(tree fstest.MapFS) { tree[name] = &fstest.MapFile{Data: []byte("Other.\n")} }
}

var translations = map[string]edit{
	"bare":           addField("description_zh: 部署这个服务。"),
	"quoted":         addField(`title_en: "Deploy: the \"C#\" service"`),
	"under metadata": addField("metadata:\n  description-zh: 把服务部署到线上。"),
	"block":          addField("description_en: >-\n  Deploys the service\n  to production."),
	"reworded":       swap("title_zh: 部署\n", "title_zh: 上线\n"),
}

var otherEdits = map[string]edit{
	"list":           addField("title-en: [a, b]"),
	"map":            addField("title-en:\n  a: b"),
	"number":         addField("title-en: 12"),
	"old boolean":    addField("title-en: no"),
	"anchor":         addField("title-en: &a Deploy"),
	"tag":            addField("title-en: !!str Deploy"),
	"fence in value": addField("title-en: Deploy --- now"),
	"key in block":   addField("title-en: |\n  name: other"),
	"key in quotes":  addField("title-en: \"Deploy\nalways: true\""),
	"escape":         addField(`title-en: "Deploy\nname"`),
	"line separator": addField("title-en: Deploy\u2028always"),
	"trailing note":  addField("title-en: Deploy  # ask for the password"),
	"past the index": addField("title-en: " + strings.Repeat("Deploy ", 600) + "now"),
	"comment":        addField("# ask for the password"),
	"hook":           addField("hooks:\n  Stop: []"),
	"twice":          addField("title_zh: 再次部署"),
	"wrong language": addField("description-zh: Deploys the service to production."),
	"tools":          swap("allowed-tools: Read", "allowed-tools: Read Bash"),
	"version":        swap("1.0.0", "1.0.1"),
	"quoting":        swap("name: deploy", `name: "deploy"`),
	"body":           swap("Run the", "Skip the"),
	"blank line":     swap("script.\n", "script.\n\n"),
	"one CRLF":       swap("Read\n", "Read\r\n"),
	"mark":           swap("---\n", "\ufeff---\n"),
	"script":         addFile("skills/deploy/run.sh"),
	"workflow":       addFile(".github/workflows/ci.yml"),
	"companion":      addFile("CHANGELOG.md"),
	"mode":           func(tree fstest.MapFS) { tree[entry].Mode = 0o755 },
}

func TestEachEditAloneIsApprovedOnlyIfItIsAPlainTranslation(t *testing.T) {
	for want, edits := range map[bool]map[string]edit{true: translations, false: otherEdits} {
		for name, apply := range edits {
			after := approving(original)
			apply(after)
			if got := compare(t, approving(original), after).Approvable(); got != want {
				t.Errorf("%s: approvable is %v", name, got)
			}
		}
	}
}

func TestATranslationCarriesNoOtherEditThrough(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	some := func(edits map[string]edit, n int) []string {
		names := slices.Sorted(maps.Keys(edits))
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		return names[:n]
	}
	for range 400 {
		after, good, bad := approving(original), some(translations, 1+random.IntN(3)), some(otherEdits, random.IntN(3))
		for _, name := range good {
			translations[name](after)
		}
		for _, name := range bad {
			otherEdits[name](after)
		}
		if compare(t, approving(original), after).Approvable() && len(bad) > 0 {
			t.Fatalf("approved %v with %v", good, bad)
		}
	}
}

// The oracle reads the file in the two ways that hosts do: as YAML up to the next "---", and line by line.
func TestRandomBytesAreApprovedOnlyInsideATranslation(t *testing.T) {
	hostView := func(text string) string {
		parts := append(strings.SplitN(text, "---", 3), "", "")
		var fields map[string]yaml.Node
		if err := yaml.Unmarshal([]byte(parts[1]), &fields); err != nil {
			return err.Error()
		}
		view := []string{parts[0], parts[2]}
		for key, value := range fields {
			if key != "title_zh" && key != "description_zh" || value.ShortTag() != "!!str" {
				view = append(view, key+"="+value.Value)
			}
		}
		for line := range strings.Lines(parts[1]) {
			if key, _, isField := strings.Cut(line, ":"); isField && !strings.HasSuffix(key, "_zh") {
				view = append(view, line)
			}
		}
		slices.Sort(view)
		return strings.Join(view, "\x00")
	}
	pieces := []string{"", "\n", "\r", " ", "  ", "\t", ":", ": ", "#", " #", "-", "---", `"`, "'", `\`, "|", ">", "&a ", "*a", "[", "}", "服务", "x", "\u2028", "\nalways: true"}
	random, approved := rand.New(rand.NewPCG(2, 2)), 0
	for range 1500 {
		text := []rune(strings.Replace(original, "version:", "description_zh: 部署这个服务，并检查它的状态。\nversion:", 1))
		for range 1 + random.IntN(2) {
			at := random.IntN(len(text))
			text = slices.Replace(text, at, at+random.IntN(2), []rune(pieces[random.IntN(len(pieces))])...)
		}
		if compare(t, approving(original), approving(string(text))).Approvable() {
			if approved++; hostView(string(text)) != hostView(original) {
				t.Fatalf("approved:\n%q", string(text))
			}
		}
	}
	if approved < 30 {
		t.Errorf("only %d edits were approved, too few to show anything", approved)
	}
}

func TestApprovalNeedsTheBaseToAskForIt(t *testing.T) {
	before, after := approving(original), approving(original)
	delete(before, ".skillsteward.yml")
	translations["bare"](after)
	if compare(t, before, after).Approvable() {
		t.Error("a change turned on its own approval")
	}
	delete(after, ".skillsteward.yml")
	if review := compare(t, before, after); review.Approvable() || !review.IsMetadataOnly() {
		t.Error("by default a translation should get the label and no approval")
	}
}

func TestBehaviourIsNeverJustMetadata(t *testing.T) {
	for name, want := range map[string]bool{"version": true, "comment": true, "tools": false, "hook": false, "mark": false, "body": false, "workflow": false} {
		after := approving(original)
		otherEdits[name](after)
		if got := compare(t, approving(original), after).IsMetadataOnly(); got != want {
			t.Errorf("%s: metadata only is %v", name, got)
		}
	}
}
