package finding

import "github.com/skillsteward/skillsteward/internal/words"

// Severity says how sure and how serious a finding is.
type Severity int

// An Error means that a host drops or misreads the skill, that a dependency cannot be met, or that a
// credential is committed. A Warning is very likely a mistake. A Notice advises. Off is only a setting.
const (
	Off Severity = iota - 1
	_
	Notice
	Warning
	Error
)

func (s Severity) String() string {
	switch s {
	case Notice:
		return "notice"
	case Warning:
		return "warning"
	case Error:
		return "error"
	default:
		return "off"
	}
}

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name, in any letter case.
func (s *Severity) UnmarshalText(text []byte) error {
	name, err := words.OneOf(string(text), "error", "warning", "notice", "off")
	*s = map[string]Severity{"error": Error, "warning": Warning, "notice": Notice, "off": Off}[name]
	return err
}
