package host_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillsteward/skillsteward/checks/host"
	"github.com/skillsteward/skillsteward/checks/host/hosttest"
)

// expectation is a fixture, with what the table says that one host does with it.
type expectation struct {
	what    string
	dir     string
	fixture hosttest.Fixture
	want    host.Outcome
}

// TestRealHosts fails where a host differs from the table. Each subtest starts its host once.
func TestRealHosts(t *testing.T) {
	modules := installHosts(t)
	for _, h := range askedHosts() {
		t.Run(string(h.ID), func(t *testing.T) {
			t.Parallel()
			t.Log("version", installedVersion(modules, h))
			t.Run("files and folders", func(t *testing.T) {
				s := newSandbox(t, modules)
				dir := filepath.Join(s.project, "skills")
				if len(h.Home) > 0 {
					dir = h.Home[0].Dir(s.home, "")
				}
				s.expect(h, slices.Concat(traitExpectations(h, dir), limitExpectations(h, dir), folderExpectations(h, s)))
			})
			if slices.ContainsFunc(h.Home, func(f host.HomeFolder) bool { return f.Variable != "" }) {
				t.Run("variables", func(t *testing.T) {
					s := newSandbox(t, modules)
					s.expect(h, variableExpectations(h, s))
				})
			}
		})
	}
}

func TestEveryAskedHostHasALister(t *testing.T) {
	for _, h := range host.All() {
		if asked := h.Basis.Method == host.HostRun; asked != (listers[h.ID] != nil) {
			t.Errorf("%s: its evidence is %q, and that must match whether it has a lister", h.ID, h.Basis.Method)
		}
	}
}

// visible is what a listing shows of an outcome. A host may alter a skill only later, in the prompt or when it installs.
func visible(outcome host.Outcome, method host.Method) host.Outcome {
	if (outcome == host.Misreads || outcome == host.Respells) && method != "" && method != host.HostRun {
		return host.Loads
	}
	return outcome
}

func traitExpectations(h *host.Host, dir string) (all []expectation) {
	for _, fixture := range hosttest.Fixtures() {
		outcome, evidence := h.On(fixture.Trait)
		all = append(all, expectation{string(fixture.Trait), dir, fixture, visible(outcome, evidence.Method)})
	}
	return all
}

// limitExpectations try both sides of every host's limits, so that a limit which the table lacks shows too.
func limitExpectations(h *host.Host, dir string) (all []expectation) {
	id := func() string { return fmt.Sprintf("zl%03d", len(all)) }
	add := func(what string, limit host.Limit, text string, fixture hosttest.Fixture) {
		length := limit.Length(text, "")
		all = append(all, expectation{fmt.Sprintf("%s of %d", what, length), dir, fixture, visible(limit.On(length), limit.Method)})
	}
	for _, length := range around(func(h *host.Host) int { return h.NameLimit.Max }) {
		name := id() + strings.Repeat("a", length-len(id()))
		add("a name", h.NameLimit, name, hosttest.Sound(id(), name, ""))
	}
	// Chinese and an emoji tell the units apart.
	for _, length := range around(func(h *host.Host) int { return h.DescriptionLimit.Max }) {
		for _, text := range []string{strings.Repeat("文", length), "😀" + strings.Repeat("a", length-1)} {
			add("a description", h.DescriptionLimit, text, hosttest.Sound(id(), "", text))
		}
	}
	for _, length := range around(func(h *host.Host) int { return h.FrontmatterLimit.Max }) {
		for _, start := range []string{"a", "文", "😀"} {
			fixture := hosttest.Sound(id(), "", "")
			header := strings.Split(fixture.Text, "---\n")[1]
			padded := header + "x: " + start + strings.Repeat("a", length-len(header+"x: a\n")) + "\n"
			fixture.Text = strings.Replace(fixture.Text, header, padded, 1)
			add("frontmatter", h.FrontmatterLimit, padded, fixture)
		}
	}
	for _, size := range around(func(h *host.Host) int { return h.FileLimit.Max }) {
		fixture := hosttest.Sound(id(), "", "")
		fixture.Text += strings.Repeat("\n", size-len(fixture.Text))
		add("a file", h.FileLimit, fixture.Text, fixture)
	}
	return all
}

func around(limitOf func(*host.Host) int) (lengths []int) {
	for _, h := range host.All() {
		if limit := limitOf(h); limit > 0 && !slices.Contains(lengths, limit) {
			lengths = append(lengths, limit, limit+1)
		}
	}
	return lengths
}

// folderExpectations put a skill in every host's folders. The host must read its own and no others.
func folderExpectations(h *host.Host, s *sandbox) (all []expectation) {
	if len(h.Home) == 0 {
		return nil
	}
	add := func(what, dir string, reads bool) {
		if !slices.ContainsFunc(all, func(e expectation) bool { return e.dir == dir }) {
			all = append(all, folderExpectation(what, dir, len(all), reads))
		}
	}
	for _, owner := range append([]*host.Host{h}, host.All()...) {
		for _, folder := range owner.Project {
			add(folder+" in the project", filepath.Join(s.project, folder), owner == h)
		}
		for _, folder := range owner.Home {
			add(path.Join("~", folder.Base, folder.Path), folder.Dir(s.home, ""), owner == h)
		}
	}
	return all
}

// variableExpectations set the host's variables. It must then read the new folders, and not the old.
func variableExpectations(h *host.Host, s *sandbox) (all []expectation) {
	elsewhere := s.t.TempDir()
	for _, folder := range h.Home {
		if folder.Variable != "" {
			s.env = append(s.env, folder.Variable+"="+elsewhere)
			all = append(all,
				folderExpectation(path.Join("$"+folder.Variable, folder.Path), folder.Dir(s.home, elsewhere), len(all), true),
				folderExpectation(path.Join("~", folder.Base, folder.Path)+" with "+folder.Variable, folder.Dir(s.home, ""), len(all)+1, false))
		}
	}
	return all
}

func folderExpectation(what, dir string, number int, reads bool) expectation {
	e := expectation{what, dir, hosttest.Sound(fmt.Sprintf("zf%03d", number), "", ""), host.Drops}
	if reads {
		e.want = host.Loads
	}
	return e
}

func (s *sandbox) expect(h *host.Host, all []expectation) {
	for _, e := range all {
		if err := os.CopyFS(e.dir, e.fixture.Tree(".")); err != nil {
			s.t.Fatal(err)
		}
	}
	skills := listers[h.ID](s)
	for _, e := range all {
		got, as := observe(e.fixture, skills)
		if got != e.want {
			s.t.Errorf("%s: the table says %q, and the host %s it\nfile:   %.200q\nlisted: %.200q", e.what, e.want, got, e.fixture.Text, as)
		}
	}
}

// observe finds a fixture in a host's listing and says what became of it.
func observe(f hosttest.Fixture, skills []listed) (host.Outcome, listed) {
	i := slices.IndexFunc(skills, func(s listed) bool { return strings.Contains(s.Name+" "+s.Description, f.ID) })
	if i < 0 {
		return host.Drops, listed{}
	}
	skill := skills[i]
	isLost := func(word string) bool { return !strings.Contains(skill.Description, word) }
	if strings.TrimSpace(skill.Description) == "" || slices.ContainsFunc(strings.Fields(f.Description), isLost) {
		return host.Misreads, skill
	}
	if f.Name != "" && skill.Name != f.Name && skill.Name != f.Folder {
		return host.Respells, skill
	}
	return host.Loads, skill
}
