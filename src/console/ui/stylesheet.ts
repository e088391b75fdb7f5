// One sheet for the console and the reports. Pages hold no script and no inline style, so the CSP can forbid both.
export const STYLESHEET = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --ink: #171c26; --muted: #566073; --line: #dbe0e8; --sunken: #f0f2f6; --link: #1850c4;
  --bad: #b3202c; --bad-wash: #fdecee; --warn: #855200; --warn-wash: #fdf2d8; --good: #14683c; --good-wash: #e3f5ea;
  --bad-mark: #d63a46; --warn-mark: #dd9a10; --good-mark: #8fc7a6; --brand: #f2b705;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f131a; --card: #181e28; --ink: #e7ebf2; --muted: #a0abbd; --line: #2e3747; --sunken: #11161e; --link: #8db4ff;
    --bad: #ff9aa2; --bad-wash: #3c1a20; --warn: #f3c567; --warn-wash: #382b10; --good: #83dba8; --good-wash: #12301f;
    --bad-mark: #f0616d; --warn-mark: #e0a631; --good-mark: #37704f;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; }
h1 { font-size: 1.45rem; line-height: 1.3; margin: .3rem 0 .6rem; }
h2 { font-size: 1.05rem; margin: 0 0 .7rem; }
h3 { font-size: .95rem; margin: 1rem 0 .4rem; }
p, ul, ol { margin: .5rem 0; }
ul, ol { padding-left: 1.3rem; }
a { color: var(--link); }
code, pre { font: .86em/1.5 var(--mono); }
pre { margin: .5rem 0; padding: .6rem .8rem; background: var(--sunken); border-radius: 6px; white-space: pre-wrap; }
time { white-space: nowrap; }
summary { cursor: pointer; padding: .3rem 0; }
:focus-visible { outline: 3px solid var(--link); outline-offset: 2px; }
.muted { color: var(--muted); }
.skip { position: absolute; left: -99rem; }
.skip:focus { left: .5rem; top: .5rem; padding: .5rem; background: var(--card); }

.top { background: var(--card); border-bottom: 1px solid var(--line); }
.top > div { max-width: 72rem; margin: 0 auto; padding: 0 1rem; display: flex; flex-wrap: wrap; align-items: center; gap: 0 1.5rem; }
.brand { font-weight: 700; padding: .75rem 0; display: flex; align-items: center; gap: .5rem; }
.brand .post { fill: var(--brand); }
.brand .band { fill: var(--ink); }
.top nav { display: flex; flex-wrap: wrap; gap: 0 1.1rem; }
.top nav a { padding: .75rem 0 .6rem; color: var(--muted); text-decoration: none; border-bottom: 3px solid transparent; }
.top nav a[aria-current] { color: var(--ink); border-color: var(--brand); }
.top form { margin-left: auto; }

.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 1rem 1.1rem; margin: 1rem 0; }
.card > :last-child { margin-bottom: 0; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); gap: 0 1rem; margin: -.5rem 0; }
.columns .card { margin: .5rem 0; }
.narrow { max-width: 30rem; margin: 3rem auto; }
.empty { text-align: center; padding: 2.5rem 1rem; }
.empty pre { display: inline-block; text-align: left; }
.bad { --tone: var(--bad); --wash: var(--bad-wash); --mark: var(--bad-mark); }
.warn { --tone: var(--warn); --wash: var(--warn-wash); --mark: var(--warn-mark); }
.good { --tone: var(--good); --wash: var(--good-wash); --mark: var(--good-mark); }
.plain { --tone: var(--muted); --wash: var(--sunken); --mark: var(--line); }
.badge { display: inline-block; padding: .05rem .55rem; border-radius: 1rem; font-size: .82rem; font-weight: 600; white-space: nowrap; color: var(--tone); background: var(--wash); }
.notice { padding: .6rem .9rem; border-radius: 8px; color: var(--tone); background: var(--wash); }
.notice a { color: inherit; }
.facts { display: flex; flex-wrap: wrap; gap: .5rem 2rem; margin: .7rem 0; }
.facts dt { color: var(--muted); font-size: .82rem; }
.facts dd { margin: 0; }
.pager { display: flex; gap: 1.5rem; margin-top: .8rem; }

table { width: 100%; border-collapse: collapse; }
th { text-align: left; color: var(--muted); font-size: .82rem; font-weight: 600; white-space: nowrap; }
th, td { padding: .5rem .9rem .5rem 0; vertical-align: top; }
td { border-top: 1px solid var(--line); }
@media (min-width: 46rem) { td { min-width: 7.5rem; } }
@media (max-width: 45.99rem) {
  .top nav { order: 1; width: 100%; }
  label.wide, label.wide + label:has([type='password']) { flex-basis: 100%; }
  thead { position: absolute; left: -99rem; }
  tr, td { display: block; }
  tbody tr { border-top: 1px solid var(--line); padding: .5rem 0; }
  td { border: 0; padding: .1rem 0; }
  td:empty { display: none; }
  td::before { content: attr(data-label) ': '; color: var(--muted); font-size: .82rem; }
}

.fields { display: flex; flex-wrap: wrap; gap: .7rem; align-items: end; }
label { display: grid; gap: .2rem; flex: 1 1 8rem; min-width: 0; font-size: .82rem; color: var(--muted); }
label.wide { flex: 3 1 14rem; }
input, select, button { font: 15px/1.4 system-ui, sans-serif; height: 2.3rem; padding: 0 .65rem; color: var(--ink); background: var(--card); border: 1px solid var(--muted); border-radius: 6px; }
input, select { width: 100%; }
button { cursor: pointer; font-weight: 600; padding: 0 1rem; color: var(--card); background: var(--ink); border-color: var(--ink); }
button.quiet { color: var(--ink); background: none; border-color: var(--muted); }
.top button.quiet { border: 0; padding: 0; font-weight: 400; color: var(--muted); }

.finding { border-left: 3px solid var(--mark); padding-left: .9rem; margin: 1rem 0; }
.finding p { margin: .25rem 0; }
.frame { display: flex; gap: .8rem; }
.frame span { flex: none; color: var(--muted); user-select: none; }
.diff { padding: .4rem 0; }
.diff > * { display: block; padding: 0 .8rem; text-decoration: none; }
.diff ins { color: var(--good); background: var(--good-wash); }
.diff del { color: var(--bad); background: var(--bad-wash); }
.evidence { border-top: 1px solid var(--line); }
.evidence:has(:target) { outline: 2px solid var(--link); border-radius: 4px; }
.evidence pre { scroll-margin-top: 4rem; }
.cite { margin-left: .3rem; }

.meter { vertical-align: middle; margin-right: .5rem; }
.meter rect { fill: var(--line); }
.meter .value, .timeline rect { fill: var(--mark); }
.timeline { display: block; margin-top: 1rem; width: 100%; height: 5rem; border-bottom: 1px solid var(--line); }
.axis { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; color: var(--muted); font-size: .82rem; }
.scroll { overflow-x: auto; }
.graph { display: block; margin: 0 auto; }
.graph rect { fill: var(--wash); stroke: var(--mark); }
.graph text { font: 12.5px var(--mono); fill: var(--ink); }
.graph .kind { font: 11px system-ui, sans-serif; fill: var(--muted); }
.graph .edge { fill: none; stroke: var(--muted); stroke-width: 1.3; }
.graph marker path { fill: var(--muted); }
`;
