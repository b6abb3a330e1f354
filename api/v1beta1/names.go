package v1beta1

// Kinds and their resources.
const (
	AgentKind                      = "Agent"
	BareMetalHostKind              = "BareMetalHost"
	AgentClassificationKind        = "AgentClassification"
	ClusterAgentClassificationKind = "ClusterAgentClassification"

	AgentResource                      = "agents"
	AgentClassificationResource        = "agentclassifications"
	ClusterAgentClassificationResource = "clusteragentclassifications"
)

const (
	// LabelPrefix goes before a rule's labelKey on an Agent.
	LabelPrefix = "agentclassification." + Group + "/"
	// ErrorValuePrefix starts the label value of an Agent on which the deciding rule's query failed.
	ErrorValuePrefix = "QUERYERROR"

	// PinPrefix goes before a labelKey in the Agent's annotation that pins that key to a value.
	PinPrefix = "pin." + LabelPrefix
	// PinNoLabel is the value that pins a key to having no label.
	PinNoLabel = "-"
	// OverridableAnnotation is, when "true" on a rule, its author's consent to pins.
	OverridableAnnotation = LabelPrefix + "overridable"
	// ApproveAnnotation lets a held spec of a cluster-wide rule into force, when it has that spec's approvalToken.
	ApproveAnnotation = LabelPrefix + "approve"
	// RecordAnnotation is the controller's note, on an Agent, of the labels that are its own and of their last change.
	RecordAnnotation = LabelPrefix + "record"
	// HeldAnnotation is set by the controller on a rule whose spec is held, so that a backup without the status keeps the hold.
	HeldAnnotation = LabelPrefix + "held"
	// StoppedAnnotation is set by the controller on a rule that it has stopped, to the rule's UID and generation.
	// A hub's CRD prunes the observedGeneration by which the status would say which spec that was.
	StoppedAnnotation = LabelPrefix + "stopped"
	// InventoryAnnotation is where assisted-service copies all that the host has reported. It is empty for a while after a bind.
	InventoryAnnotation = "agent." + Group + "/inventory"
	// MachineRefLabel is set on an Agent by the AgentMachine that has claimed it.
	MachineRefLabel = "agentMachineRef"
	// MachineRefNamespaceAnnotation has the namespace of the AgentMachine that MachineRefLabel names.
	MachineRefNamespaceAnnotation = "agentMachineRefNamespace"

	// Finalizer holds a rule until its labels are gone. assisted-service uses the same one.
	Finalizer = "agentclassification." + Group
	// FieldManager is the name under which managedFields records the labels that the controller wrote.
	FieldManager = "agent-classifier"
	// LeaseName is the name of the Lease that the writing replica holds.
	LeaseName = "agent-classifier"
)
