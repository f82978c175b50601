// Without `validatorUrl: null` the viewer would send this server's address to an outside validator.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#viewer", validatorUrl: null, tryItOutEnabled: true });
