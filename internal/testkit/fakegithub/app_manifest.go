package fakegithub

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

const maxAppNameChars = 34

// Manifest describes an App to register.
type Manifest struct {
	Name           string `json:"name"`
	URL            string `json:"url"`
	Description    string `json:"description"`
	HookAttributes struct {
		URL    string `json:"url"`
		Active bool   `json:"active"`
	} `json:"hook_attributes"`
	RedirectURL string            `json:"redirect_url"`
	Public      bool              `json:"public"`
	Events      []string          `json:"default_events"`
	Permissions map[string]string `json:"default_permissions"`
}

// eventPermissions names the permission that a subscription needs. Installation
// events are absent: they arrive unasked, and GitHub refuses a manifest that asks.
var eventPermissions = map[string]string{
	"check_run": "checks", "check_suite": "checks", "issue_comment": "issues", "issues": "issues",
	"merge_group": "merge_queues", "pull_request": "pull_requests", "push": "contents", "repository": "metadata",
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

func (m *Manifest) validate() error {
	errs := []error{
		required("name", m.Name), atMostChars("name", m.Name, maxAppNameChars), required("url", m.URL),
		required("hook_attributes.url", m.HookAttributes.URL), required("redirect_url", m.RedirectURL),
	}
	for name, level := range m.Permissions {
		errs = append(errs, oneOf(name, level, "read", "write"))
	}
	for _, event := range m.Events {
		if m.Permissions[eventPermissions[event]] == "" {
			errs = append(errs, fmt.Errorf("default events are not supported by permissions: %s", event))
		}
	}
	return errors.Join(errs...)
}

// registerApp is the page that a browser posts a manifest to. It plays a person
// who accepts, and so redirects at once.
func (s *Server) registerApp(w http.ResponseWriter, r *http.Request) {
	var manifest Manifest
	err := json.Unmarshal([]byte(r.PostFormValue("manifest")), &manifest)
	back, badURL := url.Parse(manifest.RedirectURL)
	if err := errors.Join(err, badURL, manifest.validate()); err != nil {
		invalid(err).send(w)
		return
	}
	defer s.lock()()
	granted := manifest.Permissions
	perms := permissionsJSON{granted["contents"], granted["checks"], granted["issues"], granted["pull_requests"]}
	app, err := s.createApp(strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(manifest.Name), "-"), "-"), perms.parse())
	if err != nil {
		s.broken("%v", err).send(w)
		return
	}
	app.Manifest, app.Organization, app.code = manifest, r.PathValue("org"), rand.Text()
	back.RawQuery = url.Values{"code": {app.code}, "state": {r.FormValue("state")}}.Encode()
	http.Redirect(w, r, back.String(), http.StatusFound)
}

// convertManifest hands out an App's secrets, once.
func convertManifest(c *call) response {
	app := find(c.server.apps, func(a *App) bool { return a.code == c.raw.PathValue("code") })
	if app == nil {
		return notFound()
	}
	app.code = ""
	return created(struct {
		fullAppJSON
		ClientID      string `json:"client_id"`
		ClientSecret  string `json:"client_secret"`
		WebhookSecret string `json:"webhook_secret"`
		PEM           string `json:"pem"`
	}{app.json(), "Iv1." + rand.Text(), rand.Text(), app.WebhookSecret, app.PrivateKey})
}
