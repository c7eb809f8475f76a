package house

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/config"
	"github.com/skillsteward/skillsteward/checks/internal/engine"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// count is a number that a text states, with the pattern that finds it compiled.
type count struct {
	*search
	of config.Globs
}

func newCounts(rules []config.CountRule) (counts []*count) {
	for _, r := range rules {
		counts = append(counts, &count{newSearch(config.TextRule{Pattern: r.Pattern}), r.Of})
	}
	return counts
}

// tally counts the files and folders that match, or with no patterns the skills without their mirrors.
func (c *count) tally(lib *skill.Library) (total int) {
	if len(c.of) == 0 {
		return len(slices.DeleteFunc(slices.Clone(lib.Skills), (*skill.Skill).IsMirror))
	}
	seen := map[string]bool{".": true}
	for _, file := range lib.Files() {
		for name := file.Path; !seen[name]; name = path.Dir(name) {
			if seen[name] = true; c.of.MatchExactly(name) && !strings.Contains("/"+name, "/node_modules/") {
				total++
			}
		}
	}
	return total
}

func (s *subject) checkCounts() {
	for _, c := range s.rule.counts {
		s.eachMatch(c.search, s.passage(""), func(match string, d engine.Draft) {
			groups := c.pattern.FindStringSubmatch(match)
			if groups == nil {
				return
			}
			stated, err := strconv.Atoi(strings.ReplaceAll(groups[1], ",", ""))
			if actual := s.plan.counts[c]; err == nil && stated != actual {
				d.Message = lang.T("this says %d, but there are %d", "这里写的是 %d，实际有 %d 个", stated, actual)
				d.Help = lang.T("write %d", "请改为 %d", actual)
				s.report(d)
			}
		})
	}
}
