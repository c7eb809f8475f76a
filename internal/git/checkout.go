package git

import (
	"crypto/sha1" //nolint:gosec // It is how git names a blob.
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strconv"
)

// checkedOut returns a blob from the work tree, if the file there hashes to its id. Most files of a commit
// under review do, and reading one costs a quarter of what git takes to inflate it and pass it on.
func (r *Repo) checkedOut(name, id string) ([]byte, bool) {
	if r.checkout == nil {
		return nil, false
	}
	file, err := r.checkout.Open(name)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxBuffered {
		return nil, false
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, false
	}
	hash := sha1.New() //nolint:gosec // As above.
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	hash.Write([]byte("blob " + strconv.Itoa(len(content)) + "\x00"))
	hash.Write(content)
	return content, hex.EncodeToString(hash.Sum(nil)) == id
}
