package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillsteward/skillsteward/internal/lang"
)

const version = 1

// Credentials identify one App on one GitHub host.
type Credentials struct {
	ID   int64  `json:"id"`
	Slug string `json:"slug"`
	// PrivateKey is in PEM form.
	PrivateKey    string `json:"private_key"`
	WebhookSecret string `json:"webhook_secret"`
	APIURL        string `json:"api_url"`
	ServerURL     string `json:"server_url"`
}

type file struct {
	Version int `json:"version"`
	Credentials
}

// DataDir returns SKILLSTEWARD_DATA_DIR, or else skillsteward-app in the user's
// configuration folder. It does not create the folder.
func DataDir(getenv func(string) string) (string, error) {
	if dir := strings.TrimSpace(getenv("SKILLSTEWARD_DATA_DIR")); dir != "" {
		return dir, nil
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", lang.Errorf("there is no default data folder (%v); set SKILLSTEWARD_DATA_DIR", "没有默认的数据目录（%v）；请设置 SKILLSTEWARD_DATA_DIR", err)
	}
	return filepath.Join(dir, "skillsteward-app"), nil
}

// CredentialsPath is where the credentials lie in a data folder.
func CredentialsPath(dir string) string { return filepath.Join(dir, "app.json") }

// ReadCredentials returns the stored credentials. Without any, its error is [fs.ErrNotExist].
func ReadCredentials(dir string) (Credentials, error) {
	path := CredentialsPath(dir)
	data, err := os.ReadFile(path)
	if err != nil {
		return Credentials{}, lang.Errorf("cannot read the App's credentials: %v; run as the user who ran set-up, or set SKILLSTEWARD_DATA_DIR", "无法读取应用的凭据：%v；请以运行设置程序的用户身份运行，或设置 SKILLSTEWARD_DATA_DIR", err)
	}
	var stored file
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &stored); err != nil {
		return Credentials{}, lang.Errorf("%s is damaged (%v); restore it, or move it away and run `skillsteward-app setup`",
			"%s 已损坏（%v）；请恢复它，或将它移走后运行 `skillsteward-app setup`", path, err)
	}
	switch {
	case stored.Version > version:
		return Credentials{}, lang.Errorf("%s was written by a newer skillsteward-app (format %d); upgrade this one",
			"%s 由更新版本的 skillsteward-app 写入（格式 %d）；请升级当前程序", path, stored.Version)
	case stored.Version != version || !stored.complete():
		return Credentials{}, lang.Errorf(`%s needs "version": 1, "id" and "private_key"; restore it, or move it away and run `+"`skillsteward-app setup`",
			`%s 需要 "version": 1、"id" 和 "private_key"；请恢复它，或将它移走后运行 `+"`skillsteward-app setup`", path)
	}
	return stored.Credentials, nil
}

// WriteCredentials stores the credentials, atomically, readable only by their owner.
// It replaces nothing but those of the same App, because GitHub shows a private
// key only once.
func WriteCredentials(dir string, credentials Credentials) error {
	if !credentials.complete() {
		return lang.Errorf("the credentials lack the App's id or private key", "凭据缺少应用的 ID 或私钥")
	}
	draft, err := writeDraft(dir, credentials)
	if draft != "" {
		defer func() { _ = os.Remove(draft) }() // already gone after a rename
	}
	if err != nil {
		return cannotStore(err)
	}
	// Unlike a rename, a link fails if another process got there first.
	if err := os.Link(draft, CredentialsPath(dir)); err == nil {
		return nil
	}
	old, err := ReadCredentials(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist): // a file system without links
	case err != nil:
		return err
	case old.ID != credentials.ID || old.ServerURL != credentials.ServerURL:
		return takenError(dir, old)
	}
	return cannotStore(os.Rename(draft, CredentialsPath(dir)))
}

// takenError says that the data folder belongs to another App.
func takenError(dir string, by Credentials) error {
	return lang.Errorf("%s already holds the App %q (id %d); move that file away, or set SKILLSTEWARD_DATA_DIR to another folder",
		"%s 已保存应用 %q（ID %d）；请移走该文件，或将 SKILLSTEWARD_DATA_DIR 设为其他目录", CredentialsPath(dir), by.Slug, by.ID)
}

// checkVacant fails before GitHub registers an App whose key could not be stored.
func checkVacant(dir string) error {
	switch old, err := ReadCredentials(dir); {
	case err == nil:
		return takenError(dir, old)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	draft, err := writeDraft(dir, Credentials{})
	if draft != "" {
		err = errors.Join(err, os.Remove(draft))
	}
	return cannotStore(err)
}

func (c Credentials) complete() bool { return c.ID > 0 && c.PrivateKey != "" }

// writeDraft returns the name of the file that it made, even with an error.
func writeDraft(dir string, credentials Credentials) (string, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	f, err := os.CreateTemp(dir, ".app-*.json") // mode 0600
	if err != nil {
		return "", err
	}
	encoder := json.NewEncoder(f)
	encoder.SetIndent("", "  ")
	return f.Name(), errors.Join(encoder.Encode(file{version, credentials}), f.Sync(), f.Close())
}

func cannotStore(err error) error {
	if err == nil {
		return nil
	}
	return lang.Errorf("cannot store the App's credentials (%v); set SKILLSTEWARD_DATA_DIR to a folder that you can write in",
		"无法保存应用的凭据（%v）；请将 SKILLSTEWARD_DATA_DIR 设为可写的目录", err)
}
