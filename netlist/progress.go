package netlist

import "context"

// Progress says how far a slow job has come.
type Progress struct {
	Task        string // such as "searching for 96 endpoints"
	Done, Total int64  // Total is 0 or less if the end is not known
}

type progressKey struct{}

// WithProgress returns a context whose slow jobs call show, perhaps from several goroutines.
func WithProgress(ctx context.Context, show func(Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, show)
}

// ReportProgress passes p to the function given to WithProgress, if there is one.
func ReportProgress(ctx context.Context, p Progress) {
	if show, ok := ctx.Value(progressKey{}).(func(Progress)); ok {
		show(p)
	}
}
