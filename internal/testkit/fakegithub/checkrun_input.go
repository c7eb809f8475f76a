package fakegithub

import (
	"errors"
	"fmt"
	"time"
)

// checkRunInput is the body of a create or an update.
type checkRunInput struct {
	Name        string        `json:"name"`
	HeadSHA     string        `json:"head_sha"`
	ExternalID  string        `json:"external_id"`
	DetailsURL  string        `json:"details_url"`
	Status      string        `json:"status"`
	Conclusion  string        `json:"conclusion"`
	CompletedAt time.Time     `json:"completed_at"`
	Output      *outputInput  `json:"output"`
	Actions     []actionInput `json:"actions"`
}

type outputInput struct {
	Title       string            `json:"title"`
	Summary     *string           `json:"summary"`
	Text        string            `json:"text"`
	Annotations []annotationInput `json:"annotations"`
}

// annotationInput tells a column of 0, which is refused, from an absent one.
type annotationInput struct {
	Annotation
	StartColumn *int `json:"start_column"`
	EndColumn   *int `json:"end_column"`
}

type actionInput struct {
	Label       string `json:"label"`
	Identifier  string `json:"identifier"`
	Description string `json:"description"`
}

func (in *checkRunInput) validate() error {
	errs := []error{
		required("name", in.Name),
		oneOf("status", in.Status, "", "queued", "in_progress", statusCompleted),
		// Only GitHub itself may set "stale".
		oneOf("conclusion", in.Conclusion, "", "action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out"),
	}
	if in.Status == statusCompleted || !in.CompletedAt.IsZero() {
		errs = append(errs, required("conclusion", in.Conclusion))
	}
	if in.Output != nil {
		errs = append(errs, in.Output.validate())
	}
	if len(in.Actions) > maxActions {
		errs = append(errs, fmt.Errorf("no more than %d actions are allowed", maxActions))
	}
	for _, action := range in.Actions {
		errs = append(errs,
			atMostChars("action label", action.Label, maxActionNameChars),
			atMostChars("action identifier", action.Identifier, maxActionNameChars),
			atMostChars("action description", action.Description, maxActionDetailChars),
		)
	}
	return errors.Join(errs...)
}

func (out *outputInput) validate() error {
	if out.Summary == nil {
		return errors.New("output.summary was not supplied")
	}
	if len(out.Annotations) > maxAnnotationsPerRequest {
		return fmt.Errorf("no more than %d annotations are allowed; %d were supplied", maxAnnotationsPerRequest, len(out.Annotations))
	}
	for i := range out.Annotations {
		if err := out.Annotations[i].validate(); err != nil {
			return fmt.Errorf("annotation %d: %w", i, err)
		}
	}
	return errors.Join(atMostBytes("summary", *out.Summary, maxOutputBytes), atMostBytes("text", out.Text, maxOutputBytes))
}

func (a *annotationInput) validate() error {
	switch {
	case a.StartLine < 1 || a.EndLine < a.StartLine:
		return errors.New("lines count from 1, and end_line cannot precede start_line")
	case (a.StartColumn != nil || a.EndColumn != nil) && a.StartLine != a.EndLine:
		return errors.New("columns are allowed only when start_line equals end_line")
	case a.StartColumn != nil && *a.StartColumn < 1, a.EndColumn != nil && *a.EndColumn < 1:
		return errors.New("columns count from 1")
	case a.StartColumn != nil && a.EndColumn != nil && *a.EndColumn < *a.StartColumn:
		return errors.New("end_column cannot precede start_column")
	}
	return errors.Join(
		required("path", a.Path),
		required("message", a.Message),
		oneOf("annotation_level", a.Level, "notice", "warning", "failure"),
		atMostChars("title", a.Title, maxAnnotationTitleChars),
		atMostBytes("message", a.Message, maxAnnotationBytes),
		atMostBytes("raw_details", a.RawDetails, maxAnnotationBytes),
	)
}

func (a *annotationInput) annotation() Annotation {
	out := a.Annotation
	if a.StartColumn != nil {
		out.StartColumn = *a.StartColumn
	}
	if a.EndColumn != nil {
		out.EndColumn = *a.EndColumn
	}
	return out
}
