package translate

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/staged"
	"github.com/skillsteward/skillsteward/internal/document"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/plain"
)

// Plan is a sheet's values, staged. Write it only if nothing is refused.
type Plan struct {
	*staged.Tree
	// Values counts those that change a file, and Blank the entries that were not filled in.
	Values, Blank int
	Refusals      []Refusal
	// NeedPerson are the files that are written in a way that keeps the bot from approving the change.
	NeedPerson []string
}

// Refusal is a value that is not written. Key is empty if the cause is all the values of a file.
type Refusal struct {
	Path, Key string
	Reason    error
}

// Stage tries a sheet's values on a library, and judges them as a review would.
func Stage(ctx context.Context, base fs.FS, checker *staged.Checker, sheet *Sheet) (*Plan, error) {
	plan := &Plan{Tree: staged.New(base)}
	usual, hasHabit := skill.TranslationStyle(checker.Before.Library.Skills...)
	values := map[text]string{}
	for _, entry := range sheet.Translations {
		if entry.Value = document.OneLine(entry.Value); entry.Value == "" {
			plan.Blank++
			continue
		}
		t, err := entry.find(checker.Before)
		if earlier, twice := values[t]; err == nil && twice && earlier != entry.Value {
			err = lang.Errorf("it is given twice, with different values; delete one", "它出现了两次，且值不同；请删除其一")
		} else if err == nil && !twice && entry.Value != document.OneLine(t.current()) {
			style, found := skill.TranslationStyle(t.skill)
			if !found {
				style = usual
				// The host of flat skills knows no `metadata`.
				style.TopLevel = usual.TopLevel || !hasHabit && t.skill.Layout == skill.Flat
			}
			err = plan.Edit(t.skill.Path, func(content string) (string, error) { return write(content, t.key(), entry.Value, style) })
			plan.Values++
		}
		if values[t] = entry.Value; err != nil {
			plan.Refusals = append(plan.Refusals, Refusal{entry.Path, entry.Key, err})
		}
	}
	after, err := checker.After(ctx, plan.Tree)
	if err != nil {
		return nil, err
	}
	plan.refuseDoubtful(after)
	slices.SortStableFunc(plan.Refusals, func(a, b Refusal) int { return strings.Compare(a.Path, b.Path) })
	return plan, nil
}

// find gives the text that an entry translates, or the reason to refuse it.
func (e Entry) find(result *checks.Result) (text, error) {
	part, language, _ := strings.Cut(strings.ReplaceAll(e.Key, "-", "_"), "_")
	t := text{result.Library.At(e.Path), part, language}
	switch {
	case !skill.IsTranslation(e.Key):
		return t, lang.Errorf("this key is no translation; keep `key` as `translate` printed it", "这个键不是翻译；请保持 `translate` 输出的 `key` 不变")
	case t.skill == nil:
		return t, lang.Errorf("there is no skill at this path; run `skillsteward translate` again", "这个路径上没有技能；请重新运行 `skillsteward translate`")
	}
	if reason := unwritable(result, t.skill); !reason.IsZero() {
		return t, lang.Errorf("%s", "%s", reason)
	}
	switch {
	case t.source() == "" || !isPrinted(e.Source, t.source()):
		return t, lang.Errorf("its source has changed since it was listed; run `skillsteward translate` again", "原文在列出之后已有改动；请重新运行 `skillsteward translate`")
	case t.current() != "" && !isPrinted(e.Current, t.current()) && e.Value != document.OneLine(t.current()):
		return t, lang.Errorf("it was translated since it was listed; run `skillsteward translate` again", "它在列出之后已被翻译；请重新运行 `skillsteward translate`")
	case strings.Contains(e.Value, "---") || strings.ContainsFunc(e.Value, func(r rune) bool { return r == '\\' || r == unicode.ReplacementChar || !unicode.IsGraphic(r) }):
		return t, lang.Errorf("it holds `---`, a backslash or an unprintable character, which hosts read differently; reword it", "它含有 `---`、反斜杠或不可打印的字符，各宿主的读法不同；请改写")
	}
	return t, nil
}

// isPrinted allows for the masking of secrets in output.
func isPrinted(printed, actual string) bool {
	return slices.Contains([]string{document.OneLine(actual), document.OneLine(plain.Mask(actual))}, document.OneLine(printed))
}

// refuseDoubtful refuses what a review would doubt or warn of.
func (p *Plan) refuseDoubtful(after *checks.Result) {
	doubted := map[string]bool{}
	for _, change := range after.Changes {
		if change.Before == nil || change.After == nil {
			continue
		}
		for _, field := range change.Fields {
			one := skill.Change{Kind: skill.TranslationOnly, Before: change.Before, After: change.After, Fields: []skill.FieldChange{field}}
			if doubt := one.TranslationDoubt(); !doubt.IsZero() {
				doubted[change.After.Path] = true
				p.Refusals = append(p.Refusals, Refusal{Path: change.After.Path, Reason: lang.Errorf("%s; translate the whole source, and nothing else", "%s；请完整翻译原文，不要增删内容", doubt)})
			}
		}
		if change.After.OutgrowsHermes(change.Before) {
			p.Refusals = append(p.Refusals, Refusal{Path: change.After.Path, Reason: lang.Errorf("it changes whether the frontmatter ends within the 4,000 characters that Hermes reads; change its length, or write it by hand",
				"它会改变 frontmatter 是否在 Hermes 读取的 4,000 个字符之内结束；请调整长度，或手动写入")})
		} else if !change.OnlyTranslates() {
			p.NeedPerson = append(p.NeedPerson, change.After.Path)
		}
	}
	introduced, _, _ := after.SinceBefore()
	for _, f := range checks.Unfold(introduced) {
		if f.Severity >= checks.Warning && !doubted[f.Path] {
			p.Refusals = append(p.Refusals, Refusal{Path: f.Path, Reason: lang.Errorf("it would bring a finding of %s: %s; %s", "这会带来 %s 的问题：%s；%s", f.Rule, f.Message, f.Help)})
		}
	}
}
