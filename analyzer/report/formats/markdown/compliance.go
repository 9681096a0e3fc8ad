package markdown

import (
	"fmt"
	"slices"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/internal/view"
)

// listedControl is a control with the id of its framework.
type listedControl struct {
	framework string
	report.Control
}

// compliance returns the requested frameworks, with at most room bytes of items. The caveats are never left out.
func compliance(r *report.Report, room int) string {
	frameworks := view.RequestedFrameworks(r)
	var covered, uncovered, manual []listedControl
	var caveats []string
	for _, f := range frameworks {
		for _, c := range f.Controls {
			switch {
			case c.Manual:
				manual = append(manual, listedControl{f.ID, c})
			case c.Status == report.ControlNotCovered:
				uncovered = append(uncovered, listedControl{f.ID, c})
			default:
				covered = append(covered, listedControl{f.ID, c})
			}
		}
		for _, caveat := range f.Caveats() {
			if !slices.Contains(caveats, caveat) {
				caveats = append(caveats, caveat)
			}
		}
	}
	slices.SortStableFunc(covered, func(a, b listedControl) int { return view.CompareStatuses(a.Status, b.Status) })

	p := &page{room: room}
	p.list("Compliance", false, len(frameworks), func(i int) string {
		f := frameworks[i]
		return fmt.Sprintf("- %s %s, %s\n", code(f.ID), prose(f.Title+" "+f.Version), view.ControlTotals(f))
	})
	for _, caveat := range caveats {
		fmt.Fprintf(p, "\n*%s*\n", caveat)
	}
	p.list("Covered controls", true, len(covered), func(i int) string {
		c := covered[i]
		status := "**" + view.StatusWords(c.Status) + "**" + view.PartialMark(c.Partial)
		item := fmt.Sprintf("- %s %s %s", status, code(c.framework+" "+c.ID), prose(c.Title))
		if len(c.Resources) > 0 {
			item += ": " + code(view.ControlEvidence(c.Control))
		}
		return item + "\n"
	})
	p.controlIDs("Controls not covered", uncovered)
	p.controlIDs("Manual controls", manual)
	return p.String()
}

// controlIDs writes a closed list with an item for each framework, which has the ids of its controls.
func (p *page) controlIDs(heading string, controls []listedControl) {
	p.list(heading, true, len(controls), func(i int) string {
		c := controls[i]
		if i == 0 || controls[i-1].framework != c.framework {
			return fmt.Sprintf("- %s: %s\n", code(c.framework), code(c.ID))
		}
		return "  " + code(c.ID) + "\n"
	})
}
