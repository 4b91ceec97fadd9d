// Gives a sentence in place of a blank page when main.js did not run. Old browsers run this file,
// so it keeps to ES5.
window.addEventListener("load", function () {
  var page = document.documentElement;
  var sentence = document.getElementById("cannot-start");
  if (page.hasAttribute("data-started") || !sentence) return;
  sentence.removeAttribute("hidden");

  var language = (navigator.language || "en").split("-")[0];
  if ((page.getAttribute("data-languages") || "").split(" ").indexOf(language) < 0) return;
  var request = new XMLHttpRequest();
  request.open("GET", page.getAttribute("data-static") + "languages/" + language + ".json");
  request.onload = function () {
    if (request.status !== 200 || !sentence) return;
    var translation = (JSON.parse(request.responseText).app || {}).cannotStart;
    if (!translation) return;
    sentence.textContent = translation;
    page.lang = language;
  };
  request.send();
});
