// The rows of write-cases.mjs for channels and the outbox, and their part of its world.
import { startWebhook } from "./channels.mjs";
import { settle } from "./meaning.mjs";
import { WITH_PANEL } from "./sandbox.mjs";
import { command, envIn, form } from "./writers.mjs";

const hook = await startWebhook();
const TOLD = ["--dir", "told"];
const SLACK = ["--kind", "slack", "--secret-file", "webhook.txt", ...TOLD];

/** A client with a channel, and a message that waits because its sender had no secrets. */
export function addChannels(box) {
  box.accepts(["client", "new", "Told", ...TOLD]);
  box.accepts(["init", "--dir", "told/june", ...WITH_PANEL]);
  box.write("webhook.txt", hook.url);
  box.accepts(["channel", "add", "team", ...SLACK], { env: envIn(box.folder) });
  box.answers(3, ["digest", "--send", ...TOLD]);
}

export const CHANNEL_READERS = { "channel list": TOLD, "channel test": ["team", ...TOLD] };

const filesNamed = (files, pattern) =>
  Object.keys(files)
    .filter((name) => pattern.test(name))
    .map((name) => JSON.parse(files[name]));

/** On the way, a channel may lack its secret. A secret never lacks its channel. */
const IN_TWO_FILES = {
  isStage(files) {
    const channels = filesNamed(files, /digest-channels\.json$/).flatMap((file) => file.channels);
    const [{ secrets }] = filesNamed(files, /secrets\.json$/);
    return channels.length === secrets.filter(({ id }) => !id.startsWith("engine ")).length + 1;
  },
};

const SENDING = {
  meaning: (state) => ({
    messages: filesNamed(settle(state), /outbox\//)
      .map(({ deliveries }) => (deliveries[0].sentAt ? "sent" : "waits"))
      .sort()
      .join(),
  }),
};

/** The same figures would not be sent again. */
function ageMessages(state) {
  for (const [name, bytes] of state)
    if (/outbox\/.*\.json$/.test(name))
      state.set(
        name,
        Buffer.from(JSON.stringify({ ...JSON.parse(bytes), text: "Earlier figures.\n" })),
      );
}

export const channelCases = () => ({
  "channel add": { ...command(["channel", "add", "desk", ...SLACK]), ...IN_TWO_FILES },
  "channel edit": command(["channel", "edit", "team", "--client", "Told", ...TOLD]),
  "channel remove": { ...command(["channel", "remove", "team", ...TOLD]), ...IN_TWO_FILES },
  "channel retry": { ...command(["channel", "retry", ...TOLD]), ...SENDING },
  digest: {
    ...command(["digest", "--send", ...TOLD]),
    ...SENDING,
    prepare: ageMessages,
    isStage: ({ messages }) => ["waits,waits", "sent,waits"].includes(messages),
  },
});

const NEW_CHANNEL = { do: "add", kind: "slack", name: "desk", secret: hook.url };
export const CHANNEL_FORM = { ...form("/digests", NEW_CHANNEL, { dir: "." }), ...IN_TWO_FILES };
