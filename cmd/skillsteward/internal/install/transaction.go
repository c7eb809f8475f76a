package install

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/skillsteward/skillsteward/internal/lang"
)

// An install is written whole under workFolder and then moved into place. It has happened once
// nextRecord has become the record. Until then the journal lets the next run undo the moves.
const (
	lockFile    = stateFolder + "/lock"
	workFolder  = stateFolder + "/work"
	newFolder   = workFolder + "/new"
	oldFolder   = workFolder + "/old"
	journalFile = workFolder + "/journal.json"
	nextRecord  = workFolder + "/installed.json"
)

// transaction holds a target's lock. Its root keeps every write inside the target.
type transaction struct {
	*os.Root
	lock *flock.Flock
	// journal has the digest of each staged folder, by name.
	journal map[string]string
	// backups has the destination of each old folder that is to be kept, by name.
	backups map[string]string
}

// begin waits for any other install, and undoes one that was interrupted.
func begin(ctx context.Context, dir string) (*transaction, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	t := &transaction{Root: root, lock: flock.New(filepath.Join(dir, lockFile)), journal: map[string]string{}, backups: map[string]string{}}
	if err := t.prepare(ctx); err != nil {
		return nil, errors.Join(err, t.lock.Close(), t.Close())
	}
	return t, nil
}

func (t *transaction) prepare(ctx context.Context) error {
	if err := t.MkdirAll(stateFolder, 0o777); err != nil {
		return err
	}
	// Creating the lock through the root refuses a link that leads out of the target.
	file, err := t.OpenFile(lockFile, os.O_CREATE|os.O_RDONLY, 0o666)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	if _, err := t.lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return lang.Errorf("stopped waiting for another install (%v)", "已停止等待另一个安装（%v）", err)
	}
	if !t.exists(stateFolder + "/.gitignore") {
		if err := t.WriteFile(stateFolder+"/.gitignore", []byte("/lock\n/work/\n"), 0o666); err != nil {
			return err
		}
	}
	return t.undo()
}

// end undoes whatever was not committed.
func (t *transaction) end() error { return errors.Join(t.undo(), t.lock.Close(), t.Close()) }

func (t *transaction) exists(name string) bool {
	_, err := t.Lstat(name)
	return err == nil
}

func wasInterrupted(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, nextRecord))
	return err == nil
}

// stage writes one folder. entry, unless it is nil, replaces the first file's content.
func (t *transaction) stage(ctx context.Context, name string, fsys fs.FS, files []file, entry []byte) (digest string, err error) {
	if err := t.makeFolders(name, fsys, files); err != nil {
		return "", err
	}
	for i, f := range files {
		f.denied |= t.deniedAt(path.Join(name, f.name))
		if i > 0 {
			entry = nil
		}
		if err := ctx.Err(); err != nil {
			return "", err
		}
		if err := t.write(path.Join(newFolder, name, f.name), fsys, f, entry); errors.Is(err, fs.ErrExist) {
			return "", lang.Errorf("this disk takes %s for another file of `%s`; rename one in the source", "这个磁盘会把 %s 当成 `%s` 的另一个文件；请在来源中给其中一个改名", f.name, name)
		} else if err != nil {
			return "", err
		}
	}
	t.journal[name], err = digestOnDisk(filepath.Join(t.Name(), newFolder, name))
	return t.journal[name], err
}

func (t *transaction) write(name string, fsys fs.FS, f file, content []byte) error {
	if err := t.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	if f.link != "" {
		return t.Symlink(f.link, name)
	}
	mode := fs.FileMode(0o666)
	if f.executable {
		mode = 0o777
	}
	out, err := t.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode&^f.denied)
	if err != nil {
		return err
	}
	if content != nil {
		_, err = out.Write(content)
	} else {
		err = copyFrom(out, fsys, f.from)
	}
	return errors.Join(err, out.Sync(), out.Close())
}

func (t *transaction) writeJSON(name string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return t.write(name, nil, file{denied: t.deniedAt(recordFile)}, append(content, '\n'))
}

// moves writes the journal and the next record, and returns the renames that commit them.
func (t *transaction) moves(entries map[string]Entry) (moves [][2]string, err error) {
	for name := range t.journal {
		if t.exists(name) {
			moves = append(moves, [2]string{name, path.Join(oldFolder, name)})
		}
		moves = append(moves, [2]string{path.Join(newFolder, name), name})
	}
	if err := errors.Join(t.MkdirAll(oldFolder, 0o777), t.writeJSON(journalFile, t.journal), t.writeJSON(backupsFile, t.backups)); err != nil {
		return nil, err
	}
	return append(moves, [2]string{nextRecord, recordFile}), t.writeJSON(nextRecord, record{recordSchema, entries})
}

// commit takes no context: the renames are quick, and stopping among them helps nobody.
func (t *transaction) commit(entries map[string]Entry) error {
	moves, err := t.moves(entries)
	if err != nil {
		return err
	}
	for _, move := range moves {
		if err := t.Rename(move[0], move[1]); err != nil {
			return err
		}
	}
	return nil
}

// undo may itself be interrupted and run again.
func (t *transaction) undo() error {
	if t.exists(nextRecord) {
		var journal map[string]string
		content, err := t.ReadFile(journalFile)
		if err := errors.Join(err, json.Unmarshal(content, &journal)); err != nil {
			return lang.Errorf("cannot undo an interrupted install (%v); take what you need from %s, and delete it",
				"无法撤销被中断的安装（%v）；请从 %s 取回需要的内容，然后删除它", err, filepath.Join(t.Name(), workFolder))
		}
		for name, digest := range journal {
			if err := t.restore(name, digest); err != nil {
				return err
			}
		}
		if err := t.Remove(nextRecord); err != nil {
			return err
		}
	}
	if err := t.storeBackups(); err != nil {
		return lang.Errorf("cannot keep what was replaced (%v); take what you need from %s, and delete it",
			"无法保留被替换的内容（%v）；请从 %s 取回需要的内容，然后删除它", err, filepath.Join(t.Name(), workFolder))
	}
	return t.RemoveAll(workFolder)
}

func (t *transaction) restore(name, digest string) error {
	staged, old := path.Join(newFolder, name), path.Join(oldFolder, name)
	if !t.exists(staged) && t.exists(name) {
		folder := filepath.Join(t.Name(), name)
		if now, err := digestOnDisk(folder); err != nil || now != digest || !isFolderName(name) {
			return lang.Errorf("%s was edited after an interrupted install; move it away and try again", "%s 在一次被中断的安装之后被修改过；请把它移走后重试", folder)
		}
		if err := t.Rename(name, staged); err != nil {
			return err
		}
	}
	if !t.exists(old) {
		return nil
	}
	// The staged folder's presence tells a later run that name is the old copy.
	return errors.Join(t.MkdirAll(staged, 0o777), t.Rename(old, name))
}
