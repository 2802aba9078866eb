// Appended to a report of two_libraries(). Works it as a reader would, and writes what it
// saw into the page's title.
"use strict";
{
  const seen = [];
  const visible = (selector) =>
    Array.from(document.querySelectorAll(selector)).filter((found) => found.offsetParent !== null);
  const cases = () => visible("#op-add tbody tr").map((row) => row.cells[0].textContent).join(",");
  const choose = (name, value) => {
    const select = document.querySelector(`[name=${name}]`);
    select.value = value;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  };

  seen.push(`all ${cases()}`);
  const head = document.querySelector("#op-add th[data-library=armadillo]");
  head.click();
  seen.push(`up ${cases()}`);
  head.click();
  seen.push(`down ${cases()}`);

  choose("dtype", "f64");
  seen.push(`type ${cases()}`);
  choose("dtype", "");
  choose("op", "sum");
  seen.push(`op ${visible("article").map((article) => article.id)}`);
  choose("op", "");
  document.querySelector("[name=library][value=eigen]").click();
  seen.push(`library ${visible("#op-add th .name").map((name) => name.textContent)}`);

  visible("#op-sum td a")[0].click();
  seen.push(`dialog ${document.querySelector("dialog[open] h4").textContent}`);
  seen.push(`overflow ${document.documentElement.scrollWidth > window.innerWidth}`);
  document.title = seen.join("; ");
}
