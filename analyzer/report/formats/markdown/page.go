package markdown

import (
	"fmt"
	"strings"
)

// page is Markdown with a limit on its size. Once an item does not fit, no later one is shown, so the most urgent must come first.
type page struct {
	strings.Builder
	// room is the number of bytes left for items. Headings and folding do not count against it.
	room int
}

// list writes a heading that counts all n items, and then the items that fit. A closed list opens when it is clicked.
func (p *page) list(title string, closed bool, n int, item func(int) string) {
	p.countedList(title, n, "", closed, n, item)
}

// countedList is list with a count and a remark for the heading, for items that each stand for several things.
func (p *page) countedList(title string, count int, remark string, closed bool, n int, item func(int) string) {
	if n == 0 {
		return
	}
	if closed {
		fmt.Fprintf(p, "\n<details><summary><b>%s (%d)</b>%s</summary>\n\n", title, count, remark)
	} else {
		fmt.Fprintf(p, "\n### %s (%d)%s\n\n", title, count, remark)
	}
	for i := range n {
		text := item(i)
		if p.room -= len(text); p.room < 0 {
			fmt.Fprintf(p, "\n*%d of these %d are left out for lack of room; `--format json` has them all.*\n", n-i, n)
			break
		}
		p.WriteString(text)
	}
	if closed {
		p.WriteString("\n</details>\n")
	}
}
