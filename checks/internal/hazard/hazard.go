// Package hazard finds the few things in a text that are nearly always unsafe or
// tied to one machine. It is no security audit: it prefers silence to a false alarm.
package hazard

import (
	"hash/maphash"
	"iter"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lazy"
)

// Kind is a kind of hazard.
type Kind int

// The kinds of hazard.
const (
	HomePath Kind = iota
	PrivateAddress
	Token
	PrivateKey
	Invisible
	PipedDownload
	DecodedCode
	Wipe
)

// Hit is a hazard at a range of bytes. Detail names it, and never holds a secret.
type Hit struct {
	Kind       Kind
	Start, End int
	Detail     string
	// Secret is a digest that tells one token or key from another.
	Secret string
	// MayBePublic is set for a kind of key that its issuer also hands out for use in web pages.
	MayBePublic bool
}

// spot is a place where a trigger occurs.
type spot struct {
	text string
	at   int
	seen map[uint64]bool
}

// reach bounds the text read around a trigger, so that one giant line costs no more than many short ones.
const reach = 300

func (s spot) before() string {
	window := s.text[max(0, s.at-reach):s.at]
	return window[strings.LastIndexByte(window, '\n')+1:]
}

func (s spot) from() string {
	line, _, _ := strings.Cut(s.ahead(), "\n")
	return line
}

// ahead is like from, but goes on past the line's end.
func (s spot) ahead() string { return s.text[s.at:min(len(s.text), s.at+reach)] }

func (s spot) hit(kind Kind, length int, detail string) (Hit, bool) {
	return Hit{Kind: kind, Start: s.at, End: s.at + length, Detail: detail}, true
}

// Finder finds each hazard of one file once, at its first place. The zero value is ready.
type Finder struct {
	// OnlySecrets leaves out all but tokens and keys.
	OnlySecrets bool

	seen map[uint64]bool
}

var seed = maphash.MakeSeed()

// identity is a hash, because a detail points into the text and would keep it alive.
func identity(kind Kind, detail string) uint64 { return maphash.String(seed, detail) + uint64(kind) }

// isRepeat spares the costly reading of the words around a hazard that was found already.
func (s spot) isRepeat(kind Kind, detail string) bool { return s.seen[identity(kind, detail)] }

// In yields the hazards whose trigger lies in text[from:to], in order. The rest of the text is context.
func (f *Finder) In(text string, from, to int) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		for at, t := range triggersIn(text) {
			if at < from || at >= to || f.OnlySecrets && !t.secret {
				continue
			}
			hit, found := t.judge(spot{text, at, f.seen})
			if !found {
				continue
			}
			// A token may sit inside a command.
			if t.secret {
				from = hit.End
			}
			if id := identity(hit.Kind, hit.Detail+hit.Secret); !f.seen[id] {
				if f.seen == nil {
					f.seen = map[uint64]bool{}
				}
				f.seen[id] = true
				if hit.Detail = strings.Clone(hit.Detail); !yield(hit) {
					return
				}
			}
		}
	}
}

var sampleFile = lazy.Regexp(`(?i)(?:^|[/._-])(?:tests?|testdata|fixtures?|evals?|examples?|samples?|spec)[/._-]`)

// IsSampleFile reports whether a path marks a file as a test or an example, which is full of hazards on purpose.
func IsSampleFile(path string) bool { return sampleFile.MatchString(path) }

var (
	warns = lazy.Regexp(`(?i)\b(?:never|not|no|don['’]t|avoid|stops|prevent\w*|guard\w*|against|prohibit\w*|bad|wrong|danger\w*|unsafe|insecure|malicious|suspicious|risk\w*|attack\w*|block(?:s|ed|list)?|den(?:y|ied|ylist)|forbid\w*|reject\w*|refuse\w*|detect\w*|flags?|flagged|warn\w*|destructive|catastrophic|vulnerab\w*|anti-?patterns?|instead of|patterns?|hard-?coded|mustn['’]t|shouldn['’]t|disallow\w*|banned)\b` +
		`|❌|✗|🚫|⛔|不要|不得|禁止|切勿|避免|严禁|错误|反例|危险|恶意|拦截|防止|阻止|检测|风险|硬编码|请勿|绝不|不能|不可` +
		`|請勿|嚴禁|絕不|錯誤|危險|惡意|攔截|檢測|風險|硬編碼|危険|しないで|してはいけ`)
	forbids     = lazy.Regexp(`(?i)\b(?:never|(?:do not|don['’]t) (?:run|do)|dangerous|forbidden)\b|❌|禁止|切勿|严禁|嚴禁|危险|危險`)
	illustrates = lazy.Regexp(`(?i)\be\.g\b|\b(?:examples?|samples?|such as|like)\b|例如|比如|示例|範例|例：|如：`)
	// pointsAhead is a lead-in that has no colon.
	pointsAhead = lazy.Regexp(`(?i)\b(?:the following|below|these commands)\b|\b(?:like|such as)\s*$|以下|下列`)
)

// illustrated reports whether the spot's line, or its lead-in, gives it as an example.
func (s spot) illustrated() bool {
	if says(s.before()+s.from(), illustrates) {
		return true
	}
	lines := s.linesAbove()
	i := leadIn(lines)
	return i >= 0 && says(lines[i], illustrates)
}

// warnedAgainst reports whether the spot's line, or its lead-in, warns against it.
func (s spot) warnedAgainst() bool {
	if says(s.before()+s.from(), warns) {
		return true
	}
	lines := s.linesAbove()
	i := leadIn(lines)
	forbidsAhead := func(line string) bool {
		return mayPointAhead(line) && pointsAhead.MatchString(line) && forbids.MatchString(line)
	}
	if slices.ContainsFunc(lines[i+1:], forbidsAhead) || i >= 0 && says(lines[i], warns) {
		return true
	}
	// A comment that opens a block of code says what the code does, and the block's lead-in whether to run it.
	if opensBlock := i > 0 && strings.HasPrefix(strings.TrimSpace(lines[i-1]), "```") && strings.Trim(lines[i-1], " `") != ""; !opensBlock {
		return false
	}
	outer := leadIn(lines[:i])
	return outer >= 0 && says(lines[outer], forbids)
}

func (s spot) linesAbove() []string {
	const bytesAbove = 800
	return strings.Split(s.text[max(0, s.at-bytesAbove):s.at-len(s.before())], "\n")
}

// leadIn is the index of the last comment, heading or line that introduces what follows, or -1.
func leadIn(lines []string) int {
	for i, line := range slices.Backward(lines) {
		if isProse(line) || strings.HasSuffix(line, "[") {
			return i
		}
	}
	return -1
}

// isProse knows a comment, a heading, an opening tag and a line that ends in a colon. It runs on every line above a hazard, so it is no pattern.
func isProse(line string) bool {
	line = strings.Trim(line, " \t\r\f")
	end := strings.TrimRight(line, "*")
	return strings.HasSuffix(end, ":") || strings.HasSuffix(end, "：") || len(line) > 1 && line[0] == '<' && 'A' <= line[1] && line[1] <= 'Z' ||
		slices.ContainsFunc([]string{"#", "//", "**", "<!--"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}

// mayPointAhead spares pointsAhead the lines that hold none of its words.
func mayPointAhead(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc([]string{"following", "below", "these", "like", "such", "下"}, func(word string) bool { return strings.Contains(line, word) })
}

var sentenceEnd = lazy.Regexp(`\.\s+\p{Lu}|。`)

// sentence leaves out the sentences that follow on the spot's line, since they are about something else.
func (s spot) sentence() spot {
	if end := sentenceEnd.FindStringIndex(s.from()); end != nil {
		s.text = s.text[:s.at+end[0]]
	}
	return s
}

var notWording = lazy.Regexp(`\s--?[\w-]+|\w+://\S+|(?i:\b(?:if|when)\b[^,.:;]{0,60}?\b(?:not|no|don't)\b)`)

// says keeps "--no-sandbox" and "if it is not installed" from reading as warnings.
func says(line string, wording *lazy.Pattern) bool {
	return wording.MatchString(notWording.ReplaceAllString(line, " "))
}
