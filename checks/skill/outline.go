package skill

// Outline is what a repository's own rules ask of a skill before it has any content.
type Outline struct {
	Keys []OutlineKey
	// Sections must be there, and those of Order come in that order. Each is a list of alternative titles.
	Sections, Order [][]string
	// Files are patterns, from the skill's folder, that must each match a file.
	Files []string
}

// OutlineKey is a frontmatter key that must be there.
type OutlineKey struct {
	// Path leads to the key, as in metadata, owner.
	Path []string
	// Value is YAML, and set if only one value is allowed or one is the default.
	Value string
	// Choices are the allowed values, if they are listed.
	Choices []string
	IsList  bool
}
