package host

import "github.com/skillsteward/skillsteward/internal/lang"

// The hosts that rules refer to by name. A new host needs no constant.
const (
	Spec         ID = "spec"
	ClaudeCode   ID = "claude-code"
	ClaudeUpload ID = "claude-upload"
	Codex        ID = "codex"
	Gemini       ID = "gemini"
	VSCode       ID = "vscode"
	Cursor       ID = "cursor"
)

// table is everything that is known about hosts, in the order in which messages name them.
// A trait that a host does not list is unknown. After an edit, run `go test ./checks ./checks/host -run Generated -update`.
var table = []*Host{
	{
		ID: Spec, Name: lang.T("the specification's validator", "规范校验器"), OptIn: true,
		Basis:            Evidence{ParserRun, "69ef37e", "agentskills/agentskills, skills-ref"},
		NameLimit:        Limit{Max: 64, Past: Drops},
		DescriptionLimit: Limit{Max: 1024, Past: Drops},
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{
				NotUTF8, UTF16, ByteOrderMark, BlankBeforeFence, TextBeforeFence, UnclosedFence, ColonInDescription,
				ColonInContinuation, StrayQuoteInDescription, ReservedStartInDescription, BracketStart,
				NoSpaceAfterColon, FullWidthColonInDescription, TabIndent, DuplicateDescription, DuplicateKey, NoName,
				ColonInName, NameMismatch, NoDescription, ListDescription, ListArgumentHint, UnknownKey, NonSpecValue,
			}},
			{Outcome: Misreads, Traits: []Trait{CommentInDescription}},
			{Outcome: Loads, Traits: []Trait{
				LowerCaseFileName, LinkedFile, SpaceAfterFence, NumberName, NonASCIIName, TagInDescription,
				ScalarMetadata,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{
				OtherFileName, NoFrontmatter, ColonInValue, ColonInHyphenatedKey, StrayQuote, ReservedStart,
				ReservedItem, ReservedInlineItem, BracketStartInDescription, FullWidthColon, IndentedKey, StrayLine,
				InvalidYAML, DuplicateMetadata, ListName, SlashInName, IrregularName,
			}},
			{Outcome: Misreads, Method: Inferred, Traits: []Trait{FenceLineInValue}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				ReservedName, NumberDescription, AnglesInDescription, CommentInWhenToUse, NumberArgumentHint,
			}},
		},
	},
	{
		ID: ClaudeCode, Name: lang.Raw("Claude Code"), InstallName: "claude",
		Basis:            Evidence{Docs, "2.1.239", "its skills page, its changelog and bug reports"},
		Project:          []string{".claude/skills"},
		Home:             []HomeFolder{{Base: ".claude", Variable: "CLAUDE_CONFIG_DIR", Path: "skills"}},
		DescriptionLimit: Limit{Max: 1536, WithWhenToUse: true, Past: Misreads},
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{LowerCaseFileName}},
			{Outcome: Misreads, Traits: []Trait{TextBeforeFence, ColonInContinuation, CommentInDescription}},
			{Outcome: Loads, Traits: []Trait{
				ByteOrderMark, ColonInDescription, StrayQuoteInDescription, NoName, NumberName, ColonInName,
				NameMismatch, NoDescription, TagInDescription, ListArgumentHint, ScalarMetadata, UnknownKey,
				NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{OtherFileName}},
			{Outcome: Misreads, Method: Inferred, Traits: []Trait{
				ReservedItem, FullWidthColonInDescription, FullWidthColon, IndentedKey, StrayLine, InvalidYAML,
				CommentInWhenToUse,
			}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				NoFrontmatter, FenceLineInValue, StrayQuote, NonASCIIName, SlashInName, IrregularName, ReservedName,
				NumberDescription, AnglesInDescription, NumberArgumentHint,
			}},
		},
	},
	{
		ID: ClaudeUpload, Name: lang.T("Claude upload", "Claude 上传"), OptIn: true,
		Basis:            Evidence{Docs, "2026-08", "the Skills API guide and bug reports"},
		NameLimit:        Limit{Max: 64, Past: Drops},
		DescriptionLimit: Limit{Max: 1024, Past: Drops},
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{
				BracketStart, NoName, NonASCIIName, ColonInName, NoDescription, TagInDescription, ListArgumentHint,
				UnknownKey,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{
				OtherFileName, NoFrontmatter, ReservedInlineItem, BracketStartInDescription, SlashInName, IrregularName,
				ReservedName,
			}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				FenceLineInValue, NameMismatch, AnglesInDescription, CommentInWhenToUse, NumberArgumentHint,
				NonSpecValue,
			}},
		},
	},
	{
		ID: Codex, Name: lang.Raw("Codex"), InstallName: "codex",
		Basis:            Evidence{Source, "12d34f8", "openai/codex, codex-rs/skills"},
		Project:          []string{".agents/skills", ".codex/skills"},
		Home:             []HomeFolder{{Base: ".agents", Path: "skills"}, {Base: ".codex", Variable: "CODEX_HOME", Path: "skills"}},
		NameLimit:        Limit{Max: 64, Past: Drops},
		DescriptionLimit: Limit{Max: 1024, Past: Misreads},
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{
				LowerCaseFileName, LinkedFile, ByteOrderMark, BlankBeforeFence, TextBeforeFence, UnclosedFence,
				ColonInContinuation, StrayQuoteInDescription, NoSpaceAfterColon, FullWidthColonInDescription,
				NoDescription,
			}},
			{Outcome: Misreads, Traits: []Trait{CommentInDescription}},
			{Outcome: Loads, Traits: []Trait{
				SpaceAfterFence, ColonInDescription, ReservedStartInDescription, BracketStart, NoName, NonASCIIName,
				ColonInName, NameMismatch, TagInDescription, ListArgumentHint, UnknownKey, NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{
				OtherFileName, NotUTF8, UTF16, CarriageReturns, NoFrontmatter, MisspelledFence, StrayQuote,
				ReservedItem, FullWidthColon, TabIndent, IndentedKey, SurrogateEscape, StrayLine, InvalidYAML,
				DuplicateDescription, DuplicateMetadata, ListName, ListDescription, ScalarMetadata,
			}},
			{Outcome: Misreads, Method: Inferred, Traits: []Trait{FenceLineInValue}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				SpaceBeforeFence, ColonInValue, ColonInHyphenatedKey, ReservedStart, ReservedInlineItem,
				BracketStartInDescription, UnindentedValue, DuplicateKey, NumberName, SlashInName, IrregularName,
				ReservedName, NumberDescription, AnglesInDescription, CommentInWhenToUse, NumberArgumentHint,
			}},
		},
	},
	{
		ID: Gemini, Name: lang.Raw("Gemini CLI"),
		Basis:            Evidence{ParserRun, "5411f11", "google-gemini/gemini-cli, skillLoader.ts"},
		Project:          []string{".gemini/skills", ".agents/skills"},
		Home:             []HomeFolder{{Base: ".gemini", Path: "skills"}, {Base: ".agents", Path: "skills"}},
		NameLimit:        noLimit,
		DescriptionLimit: noLimit,
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{
				LowerCaseFileName, UTF16, ByteOrderMark, BlankBeforeFence, TextBeforeFence, SpaceAfterFence,
				UnclosedFence, FullWidthColonInDescription, NoName, NoDescription,
			}},
			{Outcome: Misreads, Traits: []Trait{
				NotUTF8, StrayQuoteInDescription, DuplicateDescription, ColonInName, ListDescription,
				CommentInDescription,
			}},
			{Outcome: Loads, Traits: []Trait{
				LinkedFile, ColonInDescription, ColonInContinuation, ReservedStartInDescription, BracketStart,
				NoSpaceAfterColon, TabIndent, DuplicateKey, NumberName, NonASCIIName, NameMismatch, TagInDescription,
				ListArgumentHint, ScalarMetadata, UnknownKey, NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{
				OtherFileName, CarriageReturns, NoFrontmatter, SpaceBeforeFence, MisspelledFence,
			}},
			{Outcome: Misreads, Method: Inferred, Traits: []Trait{ListName, SlashInName}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				FenceLineInValue, ColonInValue, ColonInHyphenatedKey, ReservedStart, ReservedInlineItem,
				BracketStartInDescription, UnindentedValue, SurrogateEscape, DuplicateMetadata, IrregularName,
				ReservedName, NumberDescription, AnglesInDescription, CommentInWhenToUse, NumberArgumentHint,
			}},
		},
	},
	{
		ID: "opencode", Name: lang.Raw("OpenCode"),
		Basis:            Evidence{Source, "01e729a", "anomalyco/opencode, skill/index.ts"},
		Project:          []string{".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"},
		Home:             []HomeFolder{{Base: ".config", Variable: "XDG_CONFIG_HOME", Path: "opencode/skills"}, {Base: ".claude", Path: "skills"}, {Base: ".agents", Path: "skills"}},
		NameLimit:        noLimit,
		DescriptionLimit: noLimit,
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{
				LowerCaseFileName, UTF16, BlankBeforeFence, TextBeforeFence, UnclosedFence, ColonInContinuation,
				StrayQuoteInDescription, ReservedStartInDescription, BracketStart, NoSpaceAfterColon,
				FullWidthColonInDescription, DuplicateDescription, DuplicateKey, NoName, NumberName, ListDescription,
			}},
			{Outcome: Misreads, Traits: []Trait{NotUTF8, NoDescription, CommentInDescription}},
			{Outcome: Loads, Traits: []Trait{
				LinkedFile, ByteOrderMark, SpaceAfterFence, ColonInDescription, TabIndent, NonASCIIName, ColonInName,
				NameMismatch, TagInDescription, ListArgumentHint, ScalarMetadata, UnknownKey, NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{
				OtherFileName, NoFrontmatter, ColonInHyphenatedKey, StrayQuote, ReservedStart, ReservedItem,
				ReservedInlineItem, BracketStartInDescription, FullWidthColon, IndentedKey, StrayLine, InvalidYAML,
				DuplicateMetadata, ListName,
			}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				FenceLineInValue, UnindentedValue, SurrogateEscape, SlashInName, IrregularName, ReservedName,
				AnglesInDescription, CommentInWhenToUse, NumberArgumentHint,
			}},
		},
	},
	{
		ID: VSCode, Name: lang.Raw("VS Code"),
		Basis:            Evidence{Source, "004b38b", "microsoft/vscode, promptsServiceImpl.ts"},
		Project:          []string{".github/skills", ".claude/skills", ".agents/skills"},
		Home:             []HomeFolder{{Base: ".copilot", Path: "skills"}, {Base: ".claude", Path: "skills"}, {Base: ".agents", Path: "skills"}},
		NameLimit:        noLimit,
		DescriptionLimit: Limit{Max: 1024, UTF16: true, Past: Misreads},
		Facts: []Fact{
			{Outcome: Misreads, Traits: []Trait{BlankBeforeFence, TextBeforeFence, TagInDescription}},
			{Outcome: Loads, Traits: []Trait{SpaceAfterFence, NoName}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{OtherFileName}},
			{Outcome: Misreads, Method: Inferred, Traits: []Trait{
				NotUTF8, NoFrontmatter, NoDescription, ListDescription, AnglesInDescription,
			}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				FenceLineInValue, NumberName, IrregularName, ReservedName, NameMismatch, CommentInWhenToUse,
				NumberArgumentHint, UnknownKey, NonSpecValue,
			}},
		},
	},
	{
		ID: "copilot-cli", Name: lang.Raw("Copilot CLI"),
		Basis:            Evidence{Docs, "1.0.74", "its changelog and bug reports"},
		Project:          []string{".github/skills", ".claude/skills", ".agents/skills"},
		Home:             []HomeFolder{{Base: ".copilot", Path: "skills"}, {Base: ".agents", Path: "skills"}},
		DescriptionLimit: Limit{Max: 1024, Past: Drops},
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{TextBeforeFence, NonASCIIName, ColonInName, ListArgumentHint}},
			{Outcome: Loads, Traits: []Trait{
				ByteOrderMark, NoName, NameMismatch, NoDescription, TagInDescription, UnknownKey, NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{OtherFileName, NoFrontmatter, BracketStart}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				FenceLineInValue, IrregularName, ReservedName, AnglesInDescription, CommentInWhenToUse,
				NumberArgumentHint,
			}},
		},
	},
	{
		ID: "hermes", Name: lang.Raw("Hermes"), InstallName: "hermes",
		Basis:            Evidence{Source, "0019a7e", "NousResearch/hermes-agent, skill_utils.py and skills_tool.py"},
		Project:          []string{".hermes/skills", ".agents/skills"},
		Home:             []HomeFolder{{Base: ".hermes", Variable: "HERMES_HOME", Path: "skills"}},
		NameLimit:        Limit{Max: 64, Past: Misreads},
		DescriptionLimit: Limit{Max: 1024, Past: Misreads},
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{LowerCaseFileName, NumberName}},
			{Outcome: Misreads, Traits: []Trait{
				BlankBeforeFence, TextBeforeFence, UnclosedFence, ColonInContinuation, FullWidthColonInDescription,
				TabIndent, DuplicateDescription, ListDescription, CommentInDescription,
			}},
			{Outcome: Loads, Traits: []Trait{
				ByteOrderMark, SpaceAfterFence, ColonInDescription, StrayQuoteInDescription, ReservedStartInDescription,
				BracketStart, NoSpaceAfterColon, DuplicateKey, NoName, NonASCIIName, NameMismatch, NoDescription,
				TagInDescription, ListArgumentHint, UnknownKey, NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{OtherFileName, ListName}},
			{Outcome: Misreads, Method: Inferred, Traits: []Trait{ReservedItem, FullWidthColon, IndentedKey, StrayLine, InvalidYAML}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				LinkedFile, NoFrontmatter, FenceLineInValue, ColonInValue, ColonInHyphenatedKey, StrayQuote,
				ReservedStart, ReservedInlineItem, BracketStartInDescription, UnindentedValue, DuplicateMetadata,
				IrregularName, ReservedName, AnglesInDescription, CommentInWhenToUse, NumberArgumentHint,
			}},
		},
	},
	{
		ID: "openclaw", Name: lang.Raw("OpenClaw"),
		Basis:            Evidence{ParserRun, "2026.9.6", "openclaw/openclaw, frontmatter.ts"},
		Project:          []string{"skills", ".agents/skills"},
		Home:             []HomeFolder{{Base: ".openclaw", Path: "skills"}, {Base: ".agents", Path: "skills"}},
		NameLimit:        noLimit,
		DescriptionLimit: noLimit,
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{
				LowerCaseFileName, UTF16, BlankBeforeFence, TextBeforeFence, UnclosedFence, ColonInContinuation,
				BracketStart, NoSpaceAfterColon, FullWidthColonInDescription, TabIndent, DuplicateDescription,
				DuplicateKey, NoDescription,
			}},
			{Outcome: Misreads, Traits: []Trait{NotUTF8, ListDescription, CommentInDescription}},
			{Outcome: Loads, Traits: []Trait{
				ByteOrderMark, SpaceAfterFence, ColonInDescription, StrayQuoteInDescription, ReservedStartInDescription,
				NoName, NumberName, NonASCIIName, ColonInName, NameMismatch, TagInDescription, ListArgumentHint,
				ScalarMetadata, UnknownKey, NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{
				OtherFileName, NoFrontmatter, ColonInValue, ColonInHyphenatedKey, StrayQuote, ReservedStart,
				ReservedItem, ReservedInlineItem, FullWidthColon, IndentedKey, UnindentedValue, StrayLine, InvalidYAML,
				DuplicateMetadata,
			}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				LinkedFile, FenceLineInValue, BracketStartInDescription, SurrogateEscape, SlashInName, IrregularName,
				ReservedName, NumberDescription, AnglesInDescription, CommentInWhenToUse, NumberArgumentHint,
			}},
		},
	},
	{
		ID: "skills-cli", Name: lang.T("the skills CLI", "skills CLI"),
		Basis:            Evidence{ParserRun, "1.7.4", "vercel-labs/skills, frontmatter.ts"},
		NameLimit:        noLimit,
		DescriptionLimit: noLimit,
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{
				LowerCaseFileName, UTF16, BlankBeforeFence, TextBeforeFence, SpaceAfterFence, UnclosedFence,
				ColonInDescription, ColonInContinuation, StrayQuoteInDescription, ReservedStartInDescription,
				BracketStart, NoSpaceAfterColon, FullWidthColonInDescription, TabIndent, DuplicateDescription,
				DuplicateKey, NoName, NumberName, NoDescription, ListDescription,
			}},
			{Outcome: Misreads, Traits: []Trait{NotUTF8, NonASCIIName, ColonInName, CommentInDescription}},
			{Outcome: Loads, Traits: []Trait{
				LinkedFile, ByteOrderMark, NameMismatch, TagInDescription, ListArgumentHint, ScalarMetadata, UnknownKey,
				NonSpecValue,
			}},
			{Outcome: Drops, Method: Inferred, Traits: []Trait{
				OtherFileName, CarriageReturns, NoFrontmatter, SpaceBeforeFence, MisspelledFence, ColonInValue,
				ColonInHyphenatedKey, StrayQuote, ReservedStart, ReservedItem, ReservedInlineItem,
				BracketStartInDescription, FullWidthColon, IndentedKey, UnindentedValue, StrayLine, InvalidYAML,
				DuplicateMetadata, ListName, NumberDescription,
			}},
			{Outcome: Misreads, Method: Inferred, Traits: []Trait{SlashInName}},
			{Outcome: Loads, Method: Inferred, Traits: []Trait{
				FenceLineInValue, SurrogateEscape, IrregularName, ReservedName, AnglesInDescription, CommentInWhenToUse,
				NumberArgumentHint,
			}},
		},
	},
	{
		ID: Cursor, Name: lang.Raw("Cursor"),
		Basis:   Evidence{Inferred, "2026-08", "its skills page"},
		Project: []string{".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"},
		Home:    []HomeFolder{{Base: ".cursor", Path: "skills"}, {Base: ".agents", Path: "skills"}, {Base: ".claude", Path: "skills"}, {Base: ".codex", Path: "skills"}},
		Facts: []Fact{
			{Outcome: Drops, Traits: []Trait{OtherFileName}},
			{Outcome: Loads, Traits: []Trait{
				FenceLineInValue, IrregularName, ReservedName, NameMismatch, TagInDescription, AnglesInDescription,
				CommentInWhenToUse, NumberArgumentHint, UnknownKey, NonSpecValue,
			}},
		},
	},
}
