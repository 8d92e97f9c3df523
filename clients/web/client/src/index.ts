export type { ArgsOf, CommandName, ProgressListener, QueryName, ResultOf } from "./calls.ts";
export type { CurrentTurn } from "./characters.ts";
export { CHAT_HELP, type ChatLine, parseChat } from "./chat.ts";
export type { ShownCommit } from "./commit-stream.ts";
export { type ErrorCode, RollbookError } from "./errors.ts";
export { createTable, hostCall } from "./host.ts";
export { terrainAt } from "./maps.ts";
export { fetchPicture, type UploadOptions, uploadPicture } from "./pictures.ts";
export type * from "./protocol.ts";
export { socketUrl } from "./socket.ts";
export { inStoryOrder } from "./story.ts";
export { genericActions, genericSheet, playing, type SystemCalls } from "./systems.ts";
export {
  type CommandOptions,
  join,
  type QueryOptions,
  type Status,
  Table,
  type TableEvents,
} from "./table.ts";
