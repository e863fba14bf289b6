import { messagesScreen } from "./screen.js";

/** @type {import("../router.js").Route[]} */
export const AUDIENCE_ROUTES = [{ path: "/shows/:id/messages", screen: messagesScreen }];
