package checks

// NewlySilenced lists the errors and warnings that comments hide after the change and did not hide before,
// worst first. Options.Before must have been set.
func (r *Result) NewlySilenced() (silenced []Finding) {
	c := r.run.change
	number(c.before.run.silenced)
	number(r.run.silenced)
	old := c.index(c.before.run.silenced)
	for _, f := range r.run.silenced {
		if f.Severity >= Warning && !old.has(f, f.Severity) {
			silenced = append(silenced, f)
		}
	}
	SortWorstFirst(silenced)
	return silenced
}
