package skill

import "github.com/skillsteward/skillsteward/internal/lazy"

// MaxNameLength is the most characters that the specification allows in a name.
const MaxNameLength = 64

var wellFormedName = lazy.Regexp(`^[a-z0-9]+(?:-[a-z0-9]+)*$`)

// IsWellFormedName reports whether a name is lower-case ASCII words joined by single hyphens. It ignores the length.
func IsWellFormedName(name string) bool { return wellFormedName.MatchString(name) }
