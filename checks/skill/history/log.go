package history

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/internal/git"
)

// EntryFiles are git pathspecs for every file that could define a skill or its version.
// The last is for a repository that is itself a folder of flat skills.
var EntryFiles = []string{":(glob,icase)**/SKILL.md", ":(glob,icase)**/" + contractName, ":(glob,icase)**/skills/*.md", ":(glob,icase)*.md"}

const contractName = "contract.md"

// log is every edit to an entry file, from one pass over the commits.
type log struct {
	repo *git.Repo
	// tip is the commit that uncommitted work starts from. It is empty before the first.
	tip   string
	whole bool
	// commits are newest first, and the first unmerged of them are the change's own.
	commits    []git.Commit
	unmerged   int
	byLocation map[string][]event
	// deletions are the events that delete a file, oldest first.
	deletions []event

	// What has been read from blobs: versions by edit, and by commit the location that each moved skill came from.
	versions map[git.Edit]string
	moves    map[int]map[string]string
}

// event is an edit, and the index of its commit.
type event struct {
	git.Edit
	at int
}

// locationOf is the same for the files that define one skill: its folder, or a flat skill's file.
func locationOf(file string) string {
	if isContract(file) || strings.EqualFold(path.Base(file), skill.EntryName) {
		return path.Dir(file)
	}
	return file
}

func isContract(file string) bool { return strings.EqualFold(path.Base(file), contractName) }

func readLog(ctx context.Context, repo *git.Repo, base, head string) (l *log, err error) {
	l = &log{repo: repo, byLocation: map[string][]event{}, versions: map[git.Edit]string{}, moves: map[int]map[string]string{}}
	if isUnborn(ctx, repo, base) {
		l.whole = true
		return l, nil
	}
	l.tip = cmp.Or(head, base)
	if l.whole, err = repo.Deepen(ctx, base); err != nil {
		return nil, err
	}
	if head != "" {
		if l.commits, err = repo.Log(ctx, head, base, EntryFiles...); err != nil {
			return nil, err
		}
	}
	merged, err := repo.Log(ctx, base, "", EntryFiles...)
	if err != nil {
		return nil, err
	}
	l.unmerged, l.commits = len(l.commits), append(l.commits, merged...)
	// A merge repeats what its branch wrote, and is credited only with what is its own.
	written := map[[2]string]bool{}
	for at, commit := range slices.Backward(l.commits) {
		for _, edit := range commit.Edits {
			if content := [2]string{edit.Path, edit.New}; !commit.Merge || !written[content] {
				written[content] = true
				l.byLocation[locationOf(edit.Path)] = append(l.byLocation[locationOf(edit.Path)], event{edit, at})
				if edit.Old != "" && edit.New == "" {
					l.deletions = append(l.deletions, event{edit, at})
				}
			}
		}
	}
	return l, nil
}

// events are the edits at a location, oldest first, up to and including a commit.
func (l *log) events(location string, until int) []event {
	events := l.byLocation[location]
	if later := slices.IndexFunc(events, func(e event) bool { return e.at < until }); later >= 0 {
		return events[:later]
	}
	return events
}
