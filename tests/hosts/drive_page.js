// Uses the review page as a person would, and notes on the body what it showed at each step.
{
  const count = (selector) => document.querySelectorAll(selector).length;
  const headline = () => document.querySelector("#verdict .headline span").textContent.split(" ")[0];
  const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const seen = [count("#board .piece")];
  press("ArrowRight");
  seen.push(headline());
  document.querySelector("#turn").click();
  seen.push(count("#board .piece"), headline(), count("#board .arrow"));
  const graph = document.querySelector("#graph");
  graph.dispatchEvent(new MouseEvent("click", { clientX: graph.getBoundingClientRect().right - 1 }));
  seen.push(headline(), count("#board .piece"));
  press("Home");
  seen.push(headline(), count("img, b"));
  document.body.dataset.seen = seen.join(" ");
}
