package report

import (
	"context"
	"errors"
	"slices"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// noteHouseRules says how many findings a change to the house rules, or to their schema files, will add and remove once it is merged.
func (r *Review) noteHouseRules(ctx context.Context, c Comparison, options checks.Options) error {
	schemaChanged := slices.ContainsFunc(r.config.SchemaFiles(), func(name string) bool { return !r.before.File(name).Same(r.after.File(name)) })
	if c.Config != nil || !r.ConfigChanged && !schemaChanged {
		return nil
	}
	r.ConfigChanged = true
	next, err := checks.ReadConfig(c.After)
	if errors.Is(err, checks.ErrConfig) {
		return nil // That is a finding.
	} else if err != nil {
		return err
	}
	// Both sets of rules meet the merged tree, so that what the change does to skills is not counted.
	options.Before, options.Only = nil, []string{"house"}
	var found [2]map[string]bool
	var incomplete bool
	for i, config := range []*checks.Config{r.config, next} {
		if found[i] = map[string]bool{}; len(config.HouseRules()) == 0 {
			continue
		}
		result, err := checks.Run(ctx, c.After, config, options)
		if err != nil {
			return err
		}
		for _, f := range result.Findings {
			found[i][f.Fingerprint] = true
		}
		incomplete = incomplete || len(result.Skipped)+len(result.Notes) > 0
	}
	added, removed := countMissing(found[1], found[0]), countMissing(found[0], found[1])
	if added+removed == 0 && !schemaChanged && r.config.HasHouseRulesOf(next) {
		return nil
	}
	note := lang.T("Once merged, the changed house rules will add %s and remove %d. Findings that are already there fail no pull request.",
		"合并后，修改过的自定义规则将新增 %s，消除 %d 个。已有的问题不会导致拉取请求失败。", lang.Count(added, "%d finding", "%d findings", "%d 个问题"), removed)
	if incomplete {
		note = lang.T("%s Not everything could be counted.", "%s部分内容无法统计。", note)
	}
	r.Notes = append(r.Notes, note.In(r.Locale))
	return nil
}

func countMissing(these, from map[string]bool) (count int) {
	for key := range these {
		if !from[key] {
			count++
		}
	}
	return count
}
