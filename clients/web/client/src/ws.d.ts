// Only the part of `ws` that browsers also have is used.
declare module "ws" {
  const NodeWebSocket: typeof WebSocket;
  export default NodeWebSocket;
}
