const { PolicyPack } = require("@pulumi/policy");
const pulumi = require("@pulumi/pulumi");

const isBucket = (resource) => resource.type.endsWith(":Bucket");

new PolicyPack("demo", {
    enforcementLevel: "mandatory",
    policies: [
        {
            name: "no-public",
            description: "Buckets are private.",
            enforcementLevel: "remediate",
            validateResource: (args, report) => {
                if (!isBucket(args)) args.notApplicable();
                if (args.props.acl === "public") report(`${args.name} is public in ${pulumi.getStack()}`);
            },
            remediateResource: (args) => {
                if (args.props.acl !== "public") return undefined;
                args.props.acl = "private";
                return args.props;
            },
        },
        {
            name: "log-target",
            description: "Logs go to a bucket of ours.",
            validateResource: (args, report) => {
                if (args.props.logTarget?.startsWith("theirs")) report("the target is not ours");
            },
        },
        {
            name: "few-buckets",
            description: "A stack has few buckets.",
            configSchema: { properties: { most: { type: "integer", default: 10 } } },
            validateStack: (args, report) => {
                const buckets = args.resources.filter(isBucket);
                if (buckets.length > args.getConfig().most) report("too many", buckets.find((b) => b.name === "logs").urn);
            },
        },
        {
            name: "demo-items",
            description: "Items are private and good.",
            validateResource: (args, report) => {
                if (args.props.public || args.props.value === "bad") report("the item is not allowed");
            },
            remediateResource: (args) => (args.props.public ? Object.assign(args.props, { public: false }) : undefined),
        },
        {
            name: "only-fixes",
            description: "Has a fix and no check.",
            enforcementLevel: "disabled",
            remediateResource: (args) => (args.props.acl === "public" ? Object.assign(args.props, { acl: "private" }) : undefined),
        },
        {
            name: "greedy",
            description: "Waits for a process of its own, which holds much memory.",
            enforcementLevel: "disabled",
            validateResource: () => {
                const hoard = "globalThis.hoard = Buffer.alloc(500 << 20, 1); setTimeout(() => {}, 60000)";
                require("child_process").spawnSync(process.execPath, ["-e", hoard]);
            },
        },
        {
            name: "careless",
            description: "Prints a secret, and throws it.",
            enforcementLevel: "disabled",
            validateResource: (args) => {
                if (args.name !== "data") return;
                console.log(`the password is ${args.props.password}`);
                throw new Error(`cannot use ${args.props.password}`);
            },
        },
    ],
}, { "few-buckets": { enforcementLevel: "mandatory", most: 2 } });
