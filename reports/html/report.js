// A click on a heading sorts its table by that column, and another click turns the order round.
for (const heading of document.querySelectorAll(".sortable thead th")) {
  heading.querySelector("button").addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const text = (row) => row.cells[heading.cellIndex].textContent;
    const order = heading.classList.contains("words")
      ? (a, b) => text(a).localeCompare(text(b), "en", { numeric: true })
      : (a, b) => parseFloat(text(a)) - parseFloat(text(b)) || 0;
    body.append(...[...body.rows].sort((a, b) => sign * order(a, b)));
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  });
}

// Older browsers cannot open a fold from the style sheet for print.
let folded = [];
addEventListener("beforeprint", () => {
  folded = document.querySelectorAll("details:not([open])");
  for (const fold of folded) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of folded) fold.open = false;
});

// A row of a scorecard leads to its chart, which may be folded away.
for (const link of document.querySelectorAll(".scorecard a")) {
  link.addEventListener("click", () => {
    document.getElementById(link.hash.slice(1)).closest("details")?.setAttribute("open", "");
  });
}
