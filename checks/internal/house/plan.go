package house

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/internal/finding"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// plan says which rules apply to what, in one state of a library.
type plan struct {
	rules          policy
	skills         map[*skill.Skill]policy
	files, folders map[string]policy
	// matched holds the rules whose paths select anything.
	matched map[*rule]bool
	// below lists the files under each selected folder.
	below map[string][]*skill.File
	// lists are the files that `listed-in` names. One that is missing or cannot be read is nil.
	lists  map[string]*list
	counts map[*count]int
	// folderHas remembers which folders have a required file. Only checkRest uses it.
	folderHas map[folderPattern]bool
	// failure is why the files could not be downloaded.
	failure error
}

func (all policy) plan(run *engine.Run) *plan {
	pl := &plan{
		skills: map[*skill.Skill]policy{}, files: map[string]policy{}, folders: map[string]policy{},
		matched: map[*rule]bool{}, below: map[string][]*skill.File{}, lists: map[string]*list{}, folderHas: map[folderPattern]bool{}, counts: map[*count]int{},
	}
	var wanted []string
	for _, r := range all {
		if run.IsEnabled(r.id) {
			pl.rules = append(pl.rules, r)
			pl.choose(run, r)
			for _, c := range r.counts {
				pl.counts[c] = c.tally(run.Lib)
			}
			for _, name := range r.ListedIn {
				pl.lists[string(name)] = nil
			}
		}
	}
	for name, rules := range pl.files {
		if slices.ContainsFunc(rules, func(r *rule) bool { return r.opensFiles }) {
			wanted = append(wanted, name)
		}
	}
	wanted = slices.AppendSeq(wanted, maps.Keys(pl.lists))
	var targets []string
	for _, name := range wanted {
		if target := run.Lib.Target(name); target != nil {
			targets = append(targets, target.Path)
		}
	}
	if pl.failure = run.Lib.Prefetch(run.Context, targets); pl.failure == nil {
		for name := range pl.lists {
			pl.lists[name] = readList(run.Lib, name)
		}
	}
	if len(pl.folders) > 0 {
		for _, file := range run.Lib.Files() {
			for dir := range ancestors(file.Path) {
				if pl.folders[dir] != nil {
					pl.below[dir] = append(pl.below[dir], file)
				}
			}
		}
	}
	return pl
}

func ancestors(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name != "." {
			if name = path.Dir(name); !yield(name) {
				return
			}
		}
	}
}

// choose finds what a rule's paths select. A pattern for a folder that holds skills selects those
// and not the README beside them. One that spells a file's name, as `**/*.md` does, selects every match.
func (pl *plan) choose(run *engine.Run, r *rule) {
	lib := run.Lib
	if r.Each == "" || r.Each == config.EachSkill {
		for _, s := range lib.Skills {
			if len(r.Paths) == 0 || r.Paths.Match(s.Path) {
				if pl.matched[r] = true; !r.Exclude.Match(s.Path) {
					pl.skills[s] = append(pl.skills[s], r)
				}
			}
		}
	}
	if r.Each == config.EachSkill {
		return
	}
	add := func(to map[string]policy, name string) {
		pl.matched[r] = true
		if !r.Exclude.Match(name) && !run.Config.Exclude.Match(name) && !slices.Contains(to[name], r) {
			to[name] = append(to[name], r)
		}
	}
	for i := range r.Paths {
		one := r.Paths[i : i+1]
		pattern := string(one[0])
		holdsSkills := r.Each == "" && (slices.ContainsFunc(lib.Skills, func(s *skill.Skill) bool { return one.Match(s.Path) }) || slices.ContainsFunc(lib.Hidden, one.Match))
		if holdsSkills && strings.Trim(path.Base(pattern), "*") == "" {
			continue
		}
		fixed := strings.TrimSuffix(pattern[:strings.IndexAny(pattern+"*", "*?[{")], "/")
		if pattern == "." {
			fixed = ""
		}
		for _, file := range lib.Files() {
			switch name := file.Path; {
			case !strings.HasPrefix(name, fixed) || strings.Contains("/"+name, "/node_modules/"):
			case r.Each == config.EachFolder:
				for dir := range ancestors(name) {
					if (dir != "." || pattern == ".") && one.MatchExactly(dir) {
						add(pl.folders, dir)
					}
				}
			case r.Each == "" && lib.At(name) != nil:
			case one.MatchExactly(name) || !holdsSkills && one.Match(name):
				if r.Each != "" || !slices.Contains(lib.Hidden, name) {
					add(pl.files, name)
				}
			}
		}
	}
}

func (pl *plan) checkSkill(p *engine.Pass, s *skill.Skill) {
	if rules := pl.skills[s]; rules != nil {
		(&subject{Pass: p, plan: pl, unit: config.EachSkill, owner: s, path: s.Path, dir: s.Dir, files: s.Files, doc: s.Document}).check(rules)
	}
}

// checkRest checks all but single skills.
func (pl *plan) checkRest(p *engine.Pass) {
	if pl.failure != nil {
		p.Skip(p.Config.Document.Path, pl.failure)
		return
	}
	for _, name := range slices.Sorted(maps.Keys(pl.files)) {
		if p.Context.Err() != nil {
			return
		}
		(&subject{Pass: p, plan: pl, unit: config.EachFile, owner: p.Lib.Owner(name), path: name, dir: ".", files: []*skill.File{p.Lib.File(name)}}).check(pl.files[name])
	}
	for _, dir := range slices.Sorted(maps.Keys(pl.folders)) {
		(&subject{Pass: p, plan: pl, unit: config.EachFolder, path: dir, dir: dir, files: pl.below[dir]}).check(pl.folders[dir])
	}
	for _, r := range pl.rules {
		pl.checkListingBudget(p, r)
		pl.checkUnique(p, r)
		pl.checkListsExist(p, r)
		if len(r.Paths) > 0 && !pl.matched[r] {
			r.reportInConfig(p, "paths", engine.Draft{
				Severity: finding.Notice, Subject: "paths",
				Message: lang.T("the `paths` of %s match nothing, so it checks nothing", "%s 的 `paths` 没有匹配到任何内容，因此它不起作用", plain.Code(r.id)),
				Help:    lang.T("write them from the repository's root, or delete the rule", "请从仓库根目录写起，或删除这条规则"),
			})
		}
	}
}

func (r *rule) reportInConfig(p *engine.Pass, key string, d engine.Draft) {
	d.In, d.At = p.Config.Document, p.Config.Document.LineSpan(r.Line(key))
	p.ReportAs(r.id, nil, d)
}

// report adds the maintainer's message to ours.
func (r *rule) report(p *engine.Pass, s *skill.Skill, d engine.Draft) {
	if r.Message != "" {
		d.Message = lang.T("%s; %s", "%s；%s", d.Message, strings.TrimSpace(r.Message))
	}
	p.ReportAs(r.id, s, d)
}
