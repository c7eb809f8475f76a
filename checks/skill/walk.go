package skill

import (
	"context"
	"io/fs"
	"path"

	"github.com/skillsteward/skillsteward/internal/parallel"
)

// listing is what a folder holds. folders are those of its entries that are to be entered.
type listing struct {
	name    string
	entries []fs.DirEntry
	folders []*listing
	err     error
}

// walk lists the folders of each depth at once, and then adds their files in the order of [fs.WalkDir].
func (f *finder) walk(ctx context.Context) error {
	top := &listing{name: "."}
	for level := []*listing{top}; len(level) > 0; {
		if err := parallel.Each(ctx, len(level), func(i int) { f.list(level[i]) }); err != nil {
			return err
		}
		var below []*listing
		for _, folder := range level {
			below = append(below, folder.folders...)
		}
		level = below
	}
	if top.err == nil {
		f.addFolder(top)
	}
	return top.err
}

func (f *finder) list(folder *listing) {
	folder.entries, folder.err = fs.ReadDir(f.tree.fsys, folder.name)
	for _, entry := range folder.entries {
		if !entry.IsDir() || entry.Name() == ".git" {
			continue
		}
		if name := path.Join(folder.name, entry.Name()); entry.Name() != "node_modules" || f.options.Complete || f.asked(name) {
			folder.folders = append(folder.folders, &listing{name: name})
		}
	}
}

func (f *finder) addFolder(folder *listing) {
	f.tree.dirs[folder.name], f.tree.firstFile[folder.name] = true, len(f.tree.ordered)
	if folder.err != nil {
		f.skip(folder.name, folder.err)
	}
	for _, entry := range folder.entries {
		if !entry.IsDir() {
			f.addFile(path.Join(folder.name, entry.Name()), entry)
		} else if len(folder.folders) > 0 && path.Base(folder.folders[0].name) == entry.Name() {
			f.addFolder(folder.folders[0])
			folder.folders = folder.folders[1:]
		}
	}
}
