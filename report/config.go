package report

import (
	"errors"
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// config comes from before, so that a change cannot relax its own review. If that one is broken,
// the change that fixes it is reviewed with the defaults; it could not be merged otherwise.
func (c Comparison) config() (config *checks.Config, fixesConfig bool, err error) {
	if config = c.Config; config == nil {
		config, err = checks.ReadConfig(c.Before)
	}
	if errors.Is(err, checks.ErrConfig) {
		if _, stillBroken := checks.ReadConfig(c.After); stillBroken == nil {
			config, fixesConfig, err = &checks.Config{}, true, nil
		}
	}
	if err != nil {
		return nil, false, err
	}
	overridden := *config
	return &overridden, fixesConfig, overridden.Override(c.Locale, c.FailOn)
}

// noteConfiguration says what becomes of a changed configuration. An invalid one is a finding.
func (r *Review) noteConfiguration(c Comparison, fixesConfig bool) {
	// In a repository that is one skill, the configuration is not among the other files.
	files := slices.Concat(r.after.Files(), r.before.Files())
	i := slices.IndexFunc(files, func(file *skill.File) bool {
		return checks.IsConfigFile(file.Path) && !r.before.File(file.Path).Same(r.after.File(file.Path))
	})
	if r.ConfigChanged = i >= 0; !r.ConfigChanged {
		return
	}
	name := plain.Code(files[i].Path)
	r.otherFiles = slices.DeleteFunc(r.otherFiles, checks.IsConfigFile)
	note := lang.T("This changes %s. It is valid and applies after merging; this review used the old settings.", "此改动修改了 %s。新配置有效，将在合并后生效；本次评审使用的仍是旧设置。", name)
	switch _, err := checks.ReadConfig(c.After); {
	case fixesConfig:
		note = lang.T("This fixes %s, so the review used the default settings. The new ones apply after merging.", "此改动修复了 %s，因此本次评审使用默认设置。新设置在合并后生效。", name)
	case err != nil:
		note = lang.T("This changes %s. It applies after merging, and it is not valid.", "此改动修改了 %s。它将在合并后生效，但它是无效的。", name)
	case r.after.File(files[i].Path) == nil:
		note = lang.T("This removes %s. The defaults apply after merging; this review used the old settings.", "此改动删除了 %s。合并后将使用默认设置；本次评审使用的仍是旧设置。", name)
	}
	r.Notes = append(r.Notes, plain.Line(note.In(r.Locale)))
}
