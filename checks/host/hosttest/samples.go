package hosttest

import (
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
)

// identified lets a listing be matched to a fixture whose name cannot.
const identified = "description: Shows a thing. ID\n"

func file(trait host.Trait, text string) Fixture { return Fixture{Trait: trait, Text: text} }

// with adds lines after the name and the description.
func with(trait host.Trait, lines string) Fixture {
	return file(trait, fenced(name+description+lines+"\n"))
}

// described has its own lines for the description, which are meant to say words.
func described(trait host.Trait, lines, words string) Fixture {
	return Fixture{Trait: trait, Text: fenced(name + lines + "\n"), Description: words}
}

func named(trait host.Trait, name string) Fixture {
	// No host would respell the name this way, so falling back to the folder can be told from that.
	folder := strings.NewReplacer("/", "--", " ", "--").Replace(name)
	return Fixture{Trait: trait, Name: name, Folder: folder, Text: fenced("name: " + name + "\n" + identified)}
}

func samples() []Fixture {
	sound := fenced(name + description)
	return []Fixture{
		{Trait: host.LowerCaseFileName, File: "skill.md", Text: sound},
		{Trait: host.OtherFileName, File: "SKILLS.md", Text: sound},
		{Trait: host.LinkedFile, Link: "text.md", Text: sound},
		described(host.NotUTF8, "description: \xd6\xd0\xce\xc4", "中文"),
		file(host.UTF16, "\xff\xfe"+strings.Join(strings.Split(sound, ""), "\x00")+"\x00"),
		file(host.ByteOrderMark, "\uFEFF"+sound),
		file(host.CarriageReturns, strings.ReplaceAll(sound, "\n", "\r")),
		file(host.CRLF, strings.ReplaceAll(sound, "\n", "\r\n")),

		{Trait: host.NoFrontmatter, Text: "Steps.\n", NoDescription: true},
		file(host.BlankBeforeFence, "\n"+sound),
		file(host.TextBeforeFence, "<!-- note -->\n"+sound),
		file(host.TextBeforeFence, "# Title\n"+sound),
		file(host.SpaceAfterFence, "--- "+sound[3:]),
		file(host.SpaceBeforeFence, " "+sound),
		file(host.SpaceBeforeClosingFence, "---\n"+name+description+" ---\n\nSteps.\n"),
		file(host.MisspelledFence, "-"+sound),
		file(host.MisspelledFence, "——"+sound[3:]),
		file(host.TextAfterClosingFence, "---\n"+name+description+"----\n\nSteps.\n"),
		file(host.TextAfterClosingFence, "---\n"+name+description+"---# Title\n\nSteps.\n"),
		file(host.MisspelledFence, "---\n"+name+description+"...\n\nSteps.\n"),
		file(host.UnclosedFence, "---\n"+name+description+"\nSteps.\n"),
		with(host.FenceLineInValue, "notes: |\n  One\n  ---\n  two"),
		with(host.FenceLineInQuotes, "notes: \"One\n  ---\n  two\""),
		described(host.FenceLineInDescription, "description: |\n  Shows a\n  ---\n  thing.", "Shows a thing."),
		file(host.FenceLineBeforeDescription, fenced(name+"notes: |\n  One\n  ---\n  two\n"+description)),
		described(host.DashesInDescription, "description: Shows a --- thing.", "Shows a thing."),
		described(host.DashesInDescription, "description: Shows a---thing.", "Shows a---thing."),
		described(host.DashesInDescription, `description: "Shows a --- thing."`, "Shows a thing."),
		described(host.DashesInDescription, "description: |\n  Shows a ---\n  thing.", "Shows a thing."),
		file(host.DashesBeforeDescription, fenced(name+"notes: one --- two\n"+description)),
		file(host.DashesBeforeDescription, fenced(name+"# --- about ---\n"+description)),
		with(host.DashesInValue, "notes: one --- two"),
		with(host.DashesInValue, `notes: ["one --- two"]`),
		with(host.DashesInValue, "notes: |\n  |---|---|"),
		with(host.DashesInQuotes, "notes:\n  - 'one --- two'"),
		with(host.DashesInQuotes, `notes: "one --- two"`),
		with(host.DashesInQuotes, "metadata:\n  a: \"one --- two\""),

		described(host.ColonInDescription, "description: Use when: asked", "Use when: asked"),
		with(host.ColonInValue, "notes: Use when: asked"),
		with(host.InvalidNestedValue, "metadata:\n  notes: Use when: asked"),
		with(host.InvalidNestedValue, "metadata:\n  author: @me"),
		with(host.InvalidNestedValue, "metadata:\n  notes: [a] [b]"),
		with(host.ColonInHyphenatedKey, "argument-hint: file: one"),
		described(host.ColonInContinuation, "description: Shows a thing\n  and then: more", "Shows a thing and then: more"),
		with(host.ColonInContinuation, "notes: Shows a thing\n  and then: more"),
		described(host.StrayQuoteInDescription, `description: "Say "hi" twice"`, "Say hi twice"),
		described(host.StrayQuoteInDescription, `description: 'It's a thing'`, "It's a thing"),
		described(host.StrayQuoteInDescription, `description: "Hi" is what it says`, "Hi is what it says"),
		with(host.StrayQuote, `notes: "Say "hi" twice"`),
		described(host.ReservedStartInDescription, "description: `demo` shows a thing", "demo shows a thing"),
		described(host.IndicatorStartInDescription, "description: **Demo** shows a thing", "Demo shows a thing"),
		described(host.IndicatorStartInDescription, "description: > Shows a thing.", ""),
		with(host.IndicatorStart, "globs: **/*.go"),
		with(host.ReservedStart, "author: @me"),
		with(host.ReservedItem, "tags:\n  - @me\n  - two"),
		with(host.ReservedInlineItem, "tags: [@me, two]"),
		described(host.BracketStartInDescription, "description: [Beta] Shows a thing.", "Beta Shows a thing."),
		with(host.BracketStart, "argument-hint: [a] [b]"),
		with(host.BracketStart, "notes: [a] [b]"),
		described(host.NoSpaceAfterColon, "description:Shows a thing.", ""),
		with(host.NoSpaceAfterColon, "license:MIT"),
		described(host.FullWidthColonInDescription, "description：Shows a thing.", ""),
		with(host.FullWidthColon, "license：MIT"),
		with(host.TabIndent, "metadata:\n\tauthor: me"),
		with(host.IndentedKey, "license: \"MIT\"\n  author: me"),
		with(host.UnindentedValue, "notes: \"one\ntwo\""),
		described(host.UnindentedValue, "description: \"Shows a\nthing.\"", ""),
		with(host.SurrogateEscape, `notes: "\ud83d\ude00"`),
		with(host.StrayLine, "and some words"),
		with(host.InvalidYAML, "metadata:\n    a: 1\n    b: 2\n  c: 3"),
		described(host.DuplicateDescription, description+"description: Another one.", "Shows a thing. Another one."),
		with(host.DuplicateName, "name: ID"),
		with(host.DuplicateMetadata, "metadata:\n  a: b\nmetadata:\n  c: d"),
		with(host.DuplicateKey, "license: MIT\nlicense: MIT"),
		with(host.DuplicateKey, "metadata:\n  a: b\n  a: c"),
		file(host.UnusualYAML, "---\n"+name+description+"--- \n\nSteps.\n"),
		with(host.UnusualYAML, "argument-hint:"),
		with(host.UnusualYAML, "metadata:"),
		with(host.UnusualYAML, `user-invocable: True`),
		with(host.UnusualYAML, "allowed-tools: [Bash, Read]"),
		with(host.UnusualYAML, "metadata:\n  short-description: 3"),
		with(host.UnusualYAML, "a: &x one\nb: *x"),
		with(host.UnusualYAML, "allowed-tools: []"),
		described(host.UnusualYAML, "description: >\n  Use when: asked", "Use when: asked"),

		file(host.NoName, fenced(identified)),
		file(host.NullName, fenced("name:\n"+identified)),
		file(host.EmptyName, fenced("name: \"\"\n"+identified)),
		named(host.NumberName, "2048"),
		named(host.NumberName, "true"),
		named(host.DateName, "2026-01-02"),
		file(host.ListName, fenced("name: [ID]\n"+description)),
		named(host.NonASCIIName, "演示"),
		named(host.ColonInName, "kit:ID"),
		named(host.SlashInName, "kit/ID"),
		named(host.IrregularName, "My_Kit.ID"),
		named(host.SpaceInName, "My Kit ID"),
		named(host.PunctuationInName, "ID(beta)"),
		named(host.PunctuationInName, "ID+co"),
		named(host.PunctuationInName, "_ID"),
		named(host.PunctuationInName, "-ID"),
		named(host.ReservedName, "claude-ID"),
		{Trait: host.NameMismatch, Folder: "other-ID", Text: sound},

		{Trait: host.NoDescription, Text: fenced(name), NoDescription: true},
		{Trait: host.NullDescription, Text: fenced(name + "description:\n"), NoDescription: true},
		{Trait: host.EmptyDescription, Text: fenced(name + "description: \"\"\n"), NoDescription: true},
		described(host.NumberDescription, "description: 2048", "2048"),
		described(host.ListDescription, "description: [one, two]", "one two"),
		described(host.ListDescription, "description:\n  - one\n  - two", "one two"),
		described(host.ListDescription, "description:\n  en: one\n  zh: two", "one two"),
		described(host.CommentInDescription, "description: Closes issue #4 for you", "Closes issue #4 for you"),
		described(host.TagInDescription, "description: Shows a <tag> here.", "Shows a <tag> here."),
		described(host.AnglesInDescription, "description: Shows 1 < 2 and 3 > 2.", "Shows 1 < 2 and 3 > 2."),

		with(host.CommentInWhenToUse, "when_to_use: Closes issue #4 for you"),
		with(host.ListArgumentHint, "argument-hint: [a]"),
		with(host.ListArgumentHint, "argument-hint: [a, b]"),
		with(host.ListArgumentHint, "argument-hint: {a}"),
		with(host.NumberArgumentHint, "argument-hint: 3"),
		with(host.NumberArgumentHint, "argument-hint: true"),
		with(host.ScalarMetadata, "metadata: plain"),
		with(host.ScalarMetadata, "metadata: [a, b]"),
		with(host.NonBooleanSwitch, `user-invocable: "true"`),
		with(host.NonBooleanSwitch, `user-invocable: yes`),
		with(host.NonBooleanSwitch, `user-invocable: 1`),
		with(host.NonBooleanSwitch, `disable-model-invocation: "false"`),
		with(host.NonBooleanSwitch, `disable-model-invocation: no`),
		with(host.NonBooleanSwitch, `disable-model-invocation:`),
		with(host.NonTextTools, "allowed-tools:\n  Bash: all"),
		with(host.NonTextTools, "allowed-tools:\n  - Bash: all"),
		with(host.NonTextTools, "allowed-tools: 3"),
		with(host.NonTextTools, "allowed-tools:"),
		with(host.ListShortDescription, "metadata:\n  short-description: [a]"),
		with(host.UnknownKey, "flavour: mint"),
		with(host.NonSpecValue, "metadata:\n  tags: [a, b]"),
	}
}
