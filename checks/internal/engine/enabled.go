package engine

// IsEnabled reports whether a rule is applied in this run, so that work shared between rules can leave out the others.
func (r *Run) IsEnabled(id string) bool { return r.enabled.byID(id) != nil }
