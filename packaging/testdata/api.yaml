openapi: 3.0.3
info: { title: Kettle API, version: "1" }
paths:
  /kettles:
    delete:
      summary: Retire kettles
      description: Retiring a kettle erases its history.
      responses:
        "204": { description: The kettles are retired. }
