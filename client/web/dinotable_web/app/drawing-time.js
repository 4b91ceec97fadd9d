// When the page answers a ping.

/** Each pong is sent once this has settled. @returns {Promise<void>} */
export const afterDrawing = () => Promise.resolve();
