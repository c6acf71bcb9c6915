// Mnemo and its database on Railway. `make railway` applies this; see docs/deploying.md.

import { readFileSync } from "node:fs";
import { defineRailway, postgres, preserve, project, service } from "railway/iac";

// Railway deletes a variable that this file does not name, so it names all that Mnemo reads.
const example = readFileSync(new URL("../.env.example", import.meta.url), "utf8");
const names = example.match(/^\w+(?==)/gm) ?? [];
const keptAsTheyAre = Object.fromEntries(names.map((name) => [name, preserve()]));

export default defineRailway(() => {
  const database = postgres("Postgres");
  const mnemo = service("mnemo", {
    build: { builder: "DOCKERFILE" },
    healthcheck: "/healthz",
    // Lets requests and jobs finish when a deployment is replaced.
    deploy: { drainingSeconds: 10 },
    env: { ...keptAsTheyAre, DATABASE_URL: database.env.DATABASE_URL },
  });
  return project("mnemo", { resources: [database, mnemo] });
});
