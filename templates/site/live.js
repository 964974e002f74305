// Added to each page by `obs wiki serve`: reloads it when the site has changed.
(() => {
  const edition = document.currentScript?.dataset.edition;

  function listen() {
    const socket = new WebSocket(`ws://${location.host}/_obs/live`);
    socket.onmessage = ({ data }) => {
      if (data !== edition) location.reload();
    };
    socket.onclose = () => setTimeout(listen, 1000);
  }

  listen();
})();
