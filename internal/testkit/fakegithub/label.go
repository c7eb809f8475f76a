package fakegithub

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

const defaultLabelColor = "ededed"

var labelColor = regexp.MustCompile(`^[0-9a-fA-F]{6}$`)

type label struct {
	ID          int64  `json:"id"`
	Name        string `json:"name"`
	Color       string `json:"color"`
	Description string `json:"description"`
}

// AddLabels labels the issue as a maintainer would, creating labels as needed.
func (i *Issue) AddLabels(names ...string) {
	defer i.repo.server.lock()()
	i.addLabels(names)
}

// ClearLabels takes every label off, as a maintainer may.
func (i *Issue) ClearLabels() {
	defer i.repo.server.lock()()
	i.labels = nil
}

// Labels returns the names of the issue's labels, in the order they were added.
func (i *Issue) Labels() []string {
	defer i.repo.server.lock()()
	names := make([]string, len(i.labels))
	for n, l := range i.labels {
		names[n] = l.Name
	}
	return names
}

func (i *Issue) addLabels(names []string) {
	repo := i.repo
	for _, name := range names {
		if indexLabel(repo.labels, name) < 0 {
			repo.labels = append(repo.labels, label{ID: repo.server.nextID(), Name: name, Color: defaultLabelColor})
		}
		if indexLabel(i.labels, name) < 0 {
			i.labels = append(i.labels, repo.labels[indexLabel(repo.labels, name)])
		}
	}
}

func indexLabel(labels []label, name string) int {
	return slices.IndexFunc(labels, func(l label) bool { return strings.EqualFold(l.Name, name) })
}

func listRepoLabels(c *call) response  { return list(c, c.repo.labels) }
func listIssueLabels(c *call) response { return list(c, c.issue.labels) }

func getLabel(c *call) response {
	n := indexLabel(c.repo.labels, c.raw.PathValue("name"))
	if n < 0 {
		return notFound()
	}
	return ok(c.repo.labels[n])
}

func createLabel(c *call) response {
	in := label{Color: defaultLabelColor}
	if err := c.decode(&in); err != nil {
		return invalid(err)
	}
	if err := errors.Join(validateLabelName(in.Name), atMostChars("description", in.Description, maxLabelDetailChars)); err != nil {
		return invalid(err)
	}
	if !labelColor.MatchString(in.Color) {
		return invalid(fmt.Errorf("color %q is not six hexadecimal digits", in.Color))
	}
	if indexLabel(c.repo.labels, in.Name) >= 0 {
		return validationFailed(errorDetail{Code: "already_exists"})
	}
	in.ID = c.server.nextID()
	c.repo.labels = append(c.repo.labels, in)
	return created(in)
}

func addLabels(c *call) response {
	var in struct {
		Labels []string `json:"labels"`
	}
	var into any = &in
	if bytes.HasPrefix(bytes.TrimSpace(c.Body), []byte("[")) {
		into = &in.Labels // the form that go-github sends
	}
	if err := c.decode(into); err != nil {
		return invalid(err)
	}
	if err := validateLabels(c.issue.labels, in.Labels); err != nil {
		return invalid(err)
	}
	if !c.mayUseLabels(in.Labels) {
		return labelCreationForbidden()
	}
	c.issue.addLabels(in.Labels)
	return ok(c.issue.threadJSON().Labels)
}

func removeLabel(c *call) response {
	n := indexLabel(c.issue.labels, c.raw.PathValue("name"))
	if n < 0 {
		return failure(http.StatusNotFound, "Label does not exist")
	}
	c.issue.labels = slices.Delete(c.issue.labels, n, n+1)
	return ok(c.issue.threadJSON().Labels)
}

// mayUseLabels applies the rule that adding an unknown label creates it, which
// needs issues: write even on a pull request.
func (c *call) mayUseLabels(names []string) bool {
	unknown := func(name string) bool { return indexLabel(c.repo.labels, name) < 0 }
	return c.perms.Issues == WriteAccess || !slices.ContainsFunc(names, unknown)
}

func labelCreationForbidden() response {
	return failure(http.StatusForbidden, "You do not have permission to create labels on this repository.")
}

func validateLabels(present []label, added []string) error {
	count := len(present)
	for _, name := range added {
		if err := validateLabelName(name); err != nil {
			return err
		}
		if indexLabel(present, name) < 0 {
			count++
		}
	}
	if count > maxLabelsPerIssue {
		return fmt.Errorf("issues cannot have more than %d labels", maxLabelsPerIssue)
	}
	return nil
}

func validateLabelName(name string) error {
	return errors.Join(required("name", name), atMostChars("name", name, maxLabelChars))
}
