// The pages work without this. It follows the bot's progress, and draws diagrams.

if (document.querySelector("#busy")) {
  const untouched = () => [...document.querySelectorAll("textarea")].every((box) => !box.value);
  const timer = setInterval(() => {
    if (untouched()) {
      clearInterval(timer);
      location.reload();
    }
  }, 1000);
}

// A thread that the bot has just resolved stays open for the person who was in it.
document.getElementById(location.hash.slice(1))?.setAttribute("open", "");

const diagrams = document.querySelectorAll(".diagram");
if (diagrams.length) {
  const script = Object.assign(document.createElement("script"), { src: "/mermaid.js" });
  script.onload = async () => {
    mermaid.initialize({ startOnLoad: false });
    for (const [index, diagram] of diagrams.entries()) {
      const source = diagram.querySelector("pre").textContent;
      const { svg } = await mermaid.render(`diagram-${index}`, source);
      diagram.outerHTML = `<figure>${svg}</figure>`;
    }
  };
  document.head.append(script);
}
