package host

// Trait is something about a skill's file on which hosts differ. Its value names it in the docs.
type Trait string

// The file.
const (
	LowerCaseFileName Trait = "a file named `skill.md`"
	OtherFileName     Trait = "a file named `SKILLS.md`"
	LinkedFile        Trait = "a `SKILL.md` that is a symbolic link"
	NotUTF8           Trait = "text in another encoding, such as GBK"
	UTF16             Trait = "UTF-16 text"
	ByteOrderMark     Trait = "a byte-order mark"
	CarriageReturns   Trait = "bare carriage returns as line ends"
	CRLF              Trait = "CRLF line ends"
)

// The fences.
const (
	NoFrontmatter              Trait = "no frontmatter"
	BlankBeforeFence           Trait = "a blank line before the opening fence"
	TextBeforeFence            Trait = "text before the opening fence"
	SpaceAfterFence            Trait = "a space after the opening fence"
	SpaceBeforeFence           Trait = "a space before the opening fence"
	SpaceBeforeClosingFence    Trait = "a space before the closing fence"
	MisspelledFence            Trait = "a fence that is not three hyphens"
	TextAfterClosingFence      Trait = "a fourth hyphen or text after the closing fence"
	UnclosedFence              Trait = "no closing fence"
	FenceLineBeforeDescription Trait = "an indented `---` line before the description"
	FenceLineInDescription     Trait = "an indented `---` line in the description"
	FenceLineInQuotes          Trait = "an indented `---` line in a later quoted value"
	FenceLineInValue           Trait = "an indented `---` line after the description"
	DashesBeforeDescription    Trait = "`---` within a line before the description"
	DashesInDescription        Trait = "`---` within a line of the description"
	DashesInQuotes             Trait = "`---` within a line of a later quoted value"
	DashesInValue              Trait = "`---` within another line after the description"
)

// YAML syntax. Hosts that repair YAML do so only for some keys.
const (
	ColonInDescription          Trait = "`: ` in an unquoted description"
	ColonInValue                Trait = "`: ` in another unquoted value"
	ColonInHyphenatedKey        Trait = "`: ` in the unquoted value of a key with a hyphen"
	InvalidNestedValue          Trait = "a nested value that needs quotes"
	ColonInContinuation         Trait = "`: ` on a later line of an unquoted value"
	StrayQuoteInDescription     Trait = "unescaped quotes in a quoted description"
	StrayQuote                  Trait = "unescaped quotes in another quoted value"
	ReservedStartInDescription  Trait = "a description that starts with a backtick or `@`"
	ReservedStart               Trait = "another value that starts with a backtick or `@`"
	IndicatorStartInDescription Trait = "a description that starts with `*` or another YAML indicator"
	IndicatorStart              Trait = "another value that starts with `*` or another YAML indicator"
	ReservedItem                Trait = "a list item that starts with a reserved character"
	ReservedInlineItem          Trait = "an inline list item that starts with a reserved character"
	BracketStartInDescription   Trait = "a description that starts with a bracket"
	BracketStart                Trait = "another value that starts with a bracket, such as `[a] [b]`"
	NoSpaceAfterColon           Trait = "no space after a key's colon"
	FullWidthColonInDescription Trait = "a full-width colon after `description`"
	FullWidthColon              Trait = "a full-width colon after another key"
	TabIndent                   Trait = "tabs as indentation"
	IndentedKey                 Trait = "a key indented further than its siblings"
	UnindentedValue             Trait = "a quoted value that wraps without indentation"
	SurrogateEscape             Trait = "a character escaped as a surrogate pair"
	StrayLine                   Trait = "a line that is not `key: value`"
	InvalidYAML                 Trait = "other invalid YAML"
	DuplicateDescription        Trait = "`description` twice"
	DuplicateName               Trait = "`name` twice"
	DuplicateMetadata           Trait = "`metadata` twice"
	DuplicateKey                Trait = "another key twice"
	UnusualYAML                 Trait = "valid YAML with blocks, aliases or empty values"
)

// The name.
const (
	NoName            Trait = "no name"
	NullName          Trait = "`name:` with no value"
	EmptyName         Trait = "an empty string as the name"
	NumberName        Trait = "a number or a boolean as the name"
	DateName          Trait = "a date as the name"
	ListName          Trait = "a list as the name"
	NonASCIIName      Trait = "a name that is not ASCII"
	ColonInName       Trait = "a colon in the name"
	SlashInName       Trait = "a slash or another reserved file name character in the name"
	PunctuationInName Trait = "other punctuation in the name, or any at its start"
	SpaceInName       Trait = "a space in the name"
	IrregularName     Trait = "capitals, dots or underscores in the name"
	ReservedName      Trait = "`claude` or `anthropic` in the name"
	NameMismatch      Trait = "a name that differs from the folder's"
)

// The description.
const (
	NoDescription        Trait = "no description"
	NullDescription      Trait = "`description:` with no value"
	EmptyDescription     Trait = "an empty string as the description"
	NumberDescription    Trait = "a number as the description"
	ListDescription      Trait = "a list or a map as the description"
	CommentInDescription Trait = "` #` in an unquoted description"
	TagInDescription     Trait = "a `<tag>` in the description"
	AnglesInDescription  Trait = "`<` and then `>` in the description"
)

// Other keys.
const (
	CommentInWhenToUse   Trait = "` #` in an unquoted `when_to_use`"
	ListArgumentHint     Trait = "a list or a map as `argument-hint`"
	NumberArgumentHint   Trait = "a number or a boolean as `argument-hint`"
	ScalarMetadata       Trait = "`metadata` that is not a map"
	ListShortDescription Trait = "a list or a map as `metadata.short-description`"
	NonBooleanSwitch     Trait = "an invocation switch that is not a bare `true` or `false`"
	NonTextTools         Trait = "`allowed-tools` that is neither text nor a list of texts"
	UnknownKey           Trait = "a key beyond the specification's"
	NonSpecValue         Trait = "a value that the specification forbids, such as an inline list"
)
