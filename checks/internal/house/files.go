package house

import (
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

func (s *subject) checkFiles() {
	rules := s.rule.Files
	for i, pattern := range rules.Require {
		if !s.hasFile(rules.Require[i : i+1]) {
			s.report(engine.Draft{
				Subject: "require " + string(pattern), Help: lang.T("add it", "请添加"),
				Message: lang.T("%s has no file that matches %s", "%s 没有与 %s 匹配的文件", s.name(), plain.Code(string(pattern))),
			})
		}
	}
	if len(rules.Forbid)+len(rules.Only) == 0 {
		return
	}
	for _, file := range s.files {
		name := s.relative(file.Path)
		d := engine.Draft{Subject: "forbid " + name, Help: lang.T("delete it, or move it elsewhere", "请删除它，或移到别处")}
		switch {
		case s.rule.Exclude.Match(file.Path):
			continue
		case rules.Forbid.Match(name):
			d.Message = lang.T("the file %s is not allowed", "不允许有 %s 这个文件", plain.Code(name))
		case len(rules.Only) > 0 && !rules.Only.Match(name) && (s.unit != config.EachSkill || file.Path != s.path):
			d.Message = lang.T("the file %s is not allowed; only %s are", "不允许有 %s 这个文件；只允许 %s", plain.Code(name), names(rules.Only))
		default:
			continue
		}
		d.In = wholeFile(file.Path)
		s.report(d)
	}
}

// hasFile looks beside a single file, and inside anything else.
func (s *subject) hasFile(pattern config.Globs) bool {
	if s.unit != config.EachFile {
		return slices.ContainsFunc(s.files, func(file *skill.File) bool { return pattern.Match(s.relative(file.Path)) })
	}
	key := folderPattern{path.Dir(s.path), string(pattern[0])}
	found, known := s.plan.folderHas[key]
	if !known {
		prefix := strings.TrimPrefix(key.dir+"/", "./")
		found = slices.ContainsFunc(s.Lib.Files(), func(file *skill.File) bool {
			name, inside := strings.CutPrefix(file.Path, prefix)
			return inside && pattern.Match(name)
		})
		s.plan.folderHas[key] = found
	}
	return found
}

type folderPattern struct{ dir, pattern string }

func names[T ~string](items []T) lang.Text {
	const maxShown = 8
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return lang.Names(plain.InCode(texts...), maxShown)
}
