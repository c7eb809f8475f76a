package workspace

import (
	"context"
	"io"
	"os"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/report"
)

// Survey opens what a needs-attention report reads. Unless it fails, call release when the report is made.
func (w *Workspace) Survey(ctx context.Context, usageFiles []string) (survey report.Survey, release func(), err error) {
	// Git may ignore a usage file, and no link may lead out of the repository.
	root, err := os.OpenRoot(w.Root)
	if err != nil {
		return survey, nil, err
	}
	opened := []io.Closer{root}
	release = func() {
		for _, file := range opened {
			_ = file.Close() // it was only read
		}
	}
	survey = report.Survey{Files: w.FS, UsageRoot: root.FS(), Options: checks.Options{Library: w.Options(ctx)}}
	survey.Options.Services.Sources = w.others
	if w.Repo != nil {
		past := history.New(w.Repo, "HEAD", "")
		survey.Timeline, survey.Options.Services.History = past, past
	}
	// A file that was read twice would make a single failure count as two.
	given := map[string]bool{}
	for _, name := range usageFiles {
		whole := InRealFolder(name)
		if given[whole] {
			continue
		}
		if IsFolder(name) {
			release()
			return survey, nil, lang.Errorf("%s is a folder; give --usage once for each file", "%s 是目录；请为每个文件分别指定 --usage", name)
		}
		file, err := os.Open(name)
		if err != nil {
			release()
			return survey, nil, lang.Errorf("%v; give --usage a file that exists", "%v；请给 --usage 指定一个存在的文件", err)
		}
		given[whole], opened = true, append(opened, file)
		if relative, inside := NameIn(w.Root, whole); inside {
			name = relative // as the configuration would name it
		}
		survey.Usage = append(survey.Usage, report.UsageFile{Name: name, Content: file})
	}
	return survey, release, nil
}
