//go:build realtools

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/codeinfra/codeinfra/analyzer/report"
	"github.com/codeinfra/codeinfra/analyzer/report/formats"
)

// startChromium returns the context of a headless browser.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skipf("%v; scripts/chromium installs it", err)
	}
	if err != nil {
		t.Fatalf("%v; scripts/chromium installs it", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.StartTimeout(2*time.Minute))
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab fails its test if a page writes to the console, throws, or requests anything.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func newTab(browser context.Context, t *testing.T) tab {
	t.Helper()
	var mutex sync.Mutex
	var faults []string
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithListener(func(event any) {
		mutex.Lock()
		defer mutex.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, "thrown: "+e.ExceptionDetails.Exception.Description)
		case *runtime.EventConsoleAPICalled:
			faults = append(faults, fmt.Sprint("console.", e.Type))
		case *log.EventEntryAdded:
			faults = append(faults, "logged: "+e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "file:") || !strings.HasSuffix(e.Request.URL, "/report.html") {
				faults = append(faults, "requested: "+e.Request.URL)
			}
		}
	}))
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	t.Cleanup(func() {
		closeTab()
		cancel()
		mutex.Lock()
		defer mutex.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	return tab{t, ctx}
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b tab) open(page string) {
	b.t.Helper()
	b.do(chromedp.Navigate("file://" + write(b.t, b.t.TempDir(), "report.html", page)))
}

func (b tab) show(r *report.Report) {
	b.t.Helper()
	var page strings.Builder
	if err := formats.Write(&page, "html", r, false); err != nil {
		b.t.Fatal(err)
	}
	b.open(page.String())
}

func (b tab) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }
func (b tab) press(key string)      { b.t.Helper(); b.do(chromedp.KeyEvent(key)) }

// write presses a key for each character. Unlike press, it types none whose key the page has taken.
func (b tab) write(text string) {
	b.t.Helper()
	for _, character := range strings.Split(text, "") {
		if _, err := chromedp.Call(b.ctx, input.DispatchKeyEvent,
			input.DispatchKeyEventParams{Type: "keyDown", Key: character, Text: character}); err != nil {
			b.t.Fatal(err)
		}
	}
}

// value returns a JavaScript expression as text, once the events that are queued have run.
func (b tab) value(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx,
		chromedp.Evaluate[string]("new Promise(r => setTimeout(r)).then(() => String("+expression+"))", chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

func (b tab) expect(expression, want string) {
	b.t.Helper()
	if got := b.value(expression); got != want {
		b.t.Errorf("%s is %q, expected %q", expression, got, want)
	}
}

func (b tab) expectCount(selector string, want int) {
	b.t.Helper()
	b.expect(fmt.Sprintf("document.querySelectorAll(%q).length", selector), fmt.Sprint(want))
}

// expectText looks at the text that is visible, whatever its spacing.
func (b tab) expectText(selector string, parts ...string) {
	b.t.Helper()
	got := strings.Join(strings.Fields(b.value(fmt.Sprintf("document.querySelector(%q).innerText", selector))), " ")
	for _, part := range parts {
		if !strings.Contains(got, part) {
			b.t.Errorf("%s lacks %q: %.600q", selector, part, got)
		}
	}
}

func (b tab) choose(menu, option string) {
	b.t.Helper()
	b.value(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("change"))`, menu, option))
}

// back goes back within the page, and waits until the page has heard of it.
func (b tab) back() {
	b.t.Helper()
	const script = `new Promise(r => {
		addEventListener("popstate", () => requestAnimationFrame(() => r("")), {once: true});
		history.back();
	})`
	if _, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise)); err != nil {
		b.t.Fatal(err)
	}
}

// resize sets the size of the window until the test ends.
func (b tab) resize(width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height))
	b.t.Cleanup(func() { b.do(chromedp.EmulateViewport(1280, 900)) })
}

// expectInView requires that the top of an element is in the window, below the masthead.
func (b tab) expectInView(selector string) {
	b.t.Helper()
	b.expect(fmt.Sprintf(`(top => top >= document.querySelector(".masthead").offsetHeight && top < innerHeight || top)`+
		`(document.querySelector(%q).getBoundingClientRect().top)`, selector), "true")
}

// expectNothingCutOff requires that each cell and each line of a list lies within its list, and each list within the window.
func (b tab) expectNothingCutOff() {
	b.t.Helper()
	b.expect(`[...document.querySelectorAll("td, th, summary, dd")].filter(e => e.checkVisibility()).filter(e =>
		e.scrollWidth > e.clientWidth + 1 ||
		e.getBoundingClientRect().right > Math.min(e.closest(".list, section").getBoundingClientRect().right + 1, innerWidth)
	).slice(0, 3).map(e => e.closest("section").id + ": " + e.innerText.slice(0, 60))`, "")
	b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
}

// pageCount prints the page to a PDF, and returns its number of pages.
func (b tab) pageCount() int {
	b.t.Helper()
	pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF())
	if err != nil {
		b.t.Fatal(err)
	}
	return len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(pdf, -1))
}

// layOutForPaper shows the page as it is printed on A4, until the test ends.
func (b tab) layOutForPaper() {
	b.t.Helper()
	media := func(name string) {
		if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: name}); err != nil {
			b.t.Fatal(err)
		}
	}
	b.resize(703, 1016) // A4 within the page's margins.
	media("print")
	b.t.Cleanup(func() { media("screen") })
	b.value(`dispatchEvent(new Event("beforeprint"))`)
}
