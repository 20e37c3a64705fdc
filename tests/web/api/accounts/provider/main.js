// A real OpenID provider on loopback. It prints its issuer, and takes orders at `POST /orders`:
// `callbacks` registers the client, `people` gives each subject's claims, and `forged` has claims
// to put in ID tokens, which are then signed again with its own key, or with `otherKey` another.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json, text } from "node:stream/consumers";
import Provider from "oidc-provider";

const newKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const key = newKey();
const orders = { people: {} };
let provider;

const FORM = `<!doctype html><html lang="en"><title>Provider</title>
<form method="post"><label>Who <input name="subject"></label><button>Continue</button></form>`;

function forge(token) {
  const [header, body] = token.split(".");
  const { otherKey, ...claims } = orders.forged;
  const changed = { ...JSON.parse(Buffer.from(body, "base64url")), ...claims };
  const signed = `${header}.${Buffer.from(JSON.stringify(changed)).toString("base64url")}`;
  const signature = sign("sha256", Buffer.from(signed), otherKey ? newKey() : key);
  return `${signed}.${signature.toString("base64url")}`;
}

function makeProvider() {
  const made = new Provider(issuer, {
    clients: [{ client_id: "coedit", client_secret: "client-secret", redirect_uris: orders.callbacks }],
    jwks: { keys: [key.export({ format: "jwk" })] },
    cookies: { keys: ["for tests"] },
    claims: { email: ["email", "email_verified"], profile: ["name", "preferred_username"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...orders.people[sub] }) }),
  });
  made.use(async (context, next) => {
    await next();
    if (orders.forged && context.body?.id_token) context.body.id_token = forge(context.body.id_token);
  });
  return made;
}

async function interact(request, response) {
  if (request.method === "GET") return response.setHeader("content-type", "text/html").end(FORM);
  const accountId = new URLSearchParams(await text(request)).get("subject");
  if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
  const grant = new provider.Grant({ accountId, clientId: "coedit" });
  grant.addOIDCScope("openid email profile");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

const server = createServer(async (request, response) => {
  if (request.url === "/orders") {
    const given = await json(request);
    Object.assign(orders, given);
    if (given.callbacks) provider = makeProvider();
    return response.end();
  }
  if (request.url.startsWith("/interaction/")) return interact(request, response);
  return provider.callback()(request, response);
});
await once(server.listen(0, "127.0.0.1"), "listening");
// To a browser, `localhost` is another site than 127.0.0.1.
const issuer = `http://localhost:${server.address().port}`;
console.log(issuer);
console.info = console.warn = () => {};
process.stdin.on("end", () => process.exit()).resume();
