// Opens an invited player's socket while the page's big script is still on its way, which saves two
// round trips. `openSocket` in server.js takes it over. Old browsers run this file, so it keeps to ES5.
(function () {
  var room = /^(.*\/)r\/([A-Z0-9]{6})\/?$/.exec(location.pathname);
  if (!room || document.documentElement.hasAttribute("data-started")) return;
  var site = location.protocol.replace("http", "ws") + "//" + location.host + room[1];
  window.earlySocket = new WebSocket(site + "v1/rooms/" + room[2] + "/socket");
})();
