export { Portrait } from "./portrait.tsx";
export { PictureButton, uploadPicture } from "./upload.tsx";
export { pictureUrl } from "./urls.ts";
