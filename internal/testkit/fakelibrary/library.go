// Package fakelibrary writes large, varied libraries of skills for benchmarks.
package fakelibrary

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Library is the same for one seed and size. Of every 20 skills, 4 are in one of five
// templated series, 1 is an edited copy, 2 extend one chain of dependencies, 2 depend
// on 20 others each, 1 shares a procedure with a few others, and 10 stand alone.
type Library struct {
	Seed   uint64
	Skills int
}

const period = 20

// Streams of random numbers, kept apart by purpose.
const (
	skillStream uint64 = iota << 32
	seriesStream
	procedureStream
)

func (l Library) writer(stream uint64, i int) *writer {
	return newWriter(l.Seed, stream+uint64(i))
}

func (l Library) slug(i int) string {
	return fmt.Sprintf("%s-%d", latin(l.writer(skillStream, i).topic[0]), i)
}

// Path is the entry file of the skill with an index.
func (l Library) Path(i int) string { return "skills/" + l.slug(i) + "/SKILL.md" }

// Write puts the library in dir/skills. Entry files hold 6 to 8 KB. Every second skill has a
// supporting page and every fourth a script, and a catalogue ships the skills in plugins of 20.
func (l Library) Write(dir string) error {
	for i := range l.Skills {
		files, w := map[string]string{"SKILL.md": l.entry(i)}, l.writer(skillStream, l.Skills+i)
		if i%2 == 0 {
			files["SKILL.md"] += "\nSee [the notes](references/notes.md).\n"
			files["references/notes.md"] = w.page(8000)
		}
		if i%4 == 1 {
			files["SKILL.md"] += "\nRun `sh scripts/run.sh`.\n"
			files["scripts/run.sh"] = "#!/bin/sh\n" + w.lines(func(int) string { return w.command() })
		}
		for name, text := range files {
			if err := write(filepath.Join(dir, "skills", l.slug(i), name), text); err != nil {
				return err
			}
		}
	}
	return write(filepath.Join(dir, ".claude-plugin", "marketplace.json"), l.catalogue())
}

func (l Library) catalogue() string {
	var plugins []string
	for first := 0; first < l.Skills; first += period {
		var skills []string
		for i := first; i < min(first+period, l.Skills); i++ {
			skills = append(skills, `"./skills/`+l.slug(i)+`"`)
		}
		plugins = append(plugins, fmt.Sprintf(`{"name": "plugin-%d", "source": "./", "strict": false, "skills": [%s]}`, first/period, strings.Join(skills, ", ")))
	}
	return `{"name": "generated", "owner": {"name": "generated"}, "plugins": [` + "\n" + strings.Join(plugins, ",\n") + "\n]}\n"
}

func write(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o600)
}

func (l Library) entry(i int) string {
	w := l.writer(skillStream, i)
	var description, body string
	var needs []string
	switch position := i % period; position {
	case 0, 1, 2, 3:
		series := l.writer(seriesStream, i/period%5)
		w.chinese = series.chinese
		description, body = series.phrase(12)+" "+w.phrase(4), series.page(5000)+w.page(1500)
	case 19:
		description, body = l.writer(skillStream, i-1).skill()
		body += w.section()
	default:
		description, body = w.skill()
		switch {
		case position == 4 && i > period:
			needs = []string{l.slug(i - period + 1)}
		case position == 5:
			needs = []string{l.slug(i - 1)}
		case (position == 6 || position == 7) && i > period:
			for _, earlier := range w.Perm(min(i/period, 100))[:min(i/period, 20)] {
				needs = append(needs, l.slug((i/period-1-earlier)*period+position))
			}
		case position == 8:
			shared := l.writer(procedureStream, i/period/4)
			body += "\n```bash\n" + shared.lines(func(int) string { return shared.command() }) + "```\n"
		}
	}
	var metadata string
	if len(needs) > 0 {
		metadata = "metadata:\n  depends_on: " + strings.Join(needs, ", ") + "\n"
	}
	return fmt.Sprintf("---\nname: %s\ndescription: %s\n%s---\n\n# %s\n%s", l.slug(i), description, metadata, w.phrase(2), body)
}

func (w *writer) skill() (description, body string) {
	return w.sentence() + " " + w.sentence(), w.page(5800 + w.IntN(1600))
}
