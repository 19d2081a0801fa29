import { offerCopy } from "./shown_once.js";

offerCopy("#secret");
