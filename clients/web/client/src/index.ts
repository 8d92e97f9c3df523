export type { ArgsOf, CommandName, QueryName, ResultOf } from "./calls.ts";
export { CHAT_HELP, type ChatLine, parseChat } from "./chat.ts";
export type { ShownCommit } from "./commit-stream.ts";
export { type ErrorCode, RollbookError } from "./errors.ts";
export { createTable, hostCall } from "./host.ts";
export type * from "./protocol.ts";
export { socketUrl } from "./socket.ts";
export { type CommandOptions, join, type Status, Table, type TableEvents } from "./table.ts";
