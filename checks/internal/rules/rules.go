// Package rules holds the built-in rules, and the analyses that they share.
package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/internal/engine"
)

// groups are in the order in which people read about them.
var groups = []string{"frontmatter", "files", "catalogue", "safety", "contract", "bilingual", "references", "meta", "duplicates", "triggers", "suppressions", "configuration"}

// Builtin returns a new set of the built-in rules.
func Builtin() engine.RuleSet {
	rules := []engine.Rule{
		descriptionCutRule,
		descriptionLengthRule,
		descriptionMissingRule,
		descriptionTagRule,
		flatFieldsRule,
		flatNameRule,
		frontmatterDuplicateKeyRule,
		frontmatterEncodingRule,
		frontmatterFenceRule,
		frontmatterKeySpellingRule,
		frontmatterSpecRule,
		frontmatterSyntaxRule,
		frontmatterTypeRule,
		invocationPolicyRule,
		allowedToolsRule,
		codexMetadataRule,
		hookVariableRule,
		invocationNoneRule,
		listingBudgetRule,
		nameFormatRule,
		nameMismatchRule,
		nameMissingRule,

		anchorMissingRule,
		bodyArgumentRule,
		bodyShellRule,
		codeFenceUnclosedRule,
		copyStaleRule,
		fileBrokenLinkRule,
		fileNameRule,
		fileConflictRule,
		fileEncodingRule,
		filePortabilityRule,
		fileSubmoduleRule,
		generatedStaleRule,
		mirrorMissingRule,
		scriptEncodingRule,
		scriptLineEndsRule,
		scriptNotExecutableRule,
		bodyCommandDeniedRule,
		fileSymlinkRule,
		flatCountRule,
		flatSizeRule,
		folderUnmentionedRule,
		installFooterRule,
		limitExceededRule,
		linkMissingRule,
		linkOutsideRule,
		pageLinkMissingRule,
		pathInstalledRule,
		pathMissingRule,
		pathPinnedRule,
		pathRemovedRule,
		pathVariableRule,
		placeholderRule,

		indexCountRule,
		indexOmitsRule,
		indexUnknownRule,

		catalogueDependencyRule,
		catalogueHookRule,
		catalogueNameRule,
		cataloguePathRule,
		catalogueSchemaRule,
		catalogueSyntaxRule,
		catalogueUnbumpedRule,
		catalogueUndiscoveredRule,
		catalogueUnlistedRule,
		catalogueVersionRule,

		safetyCommandRule,
		safetyCredentialRule,
		safetyHomePathRule,
		safetyInvisibleRule,
		safetyPrivateAddressRule,

		contractBreakingRule,
		contractErrorCodesRule,
		contractExamplesRule,
		contractIDRule,
		contractSchemaRule,
		contractSectionsRule,

		bilingualMissingRule,
		bilingualStaleRule,
		bilingualWrongLanguageRule,
		mirrorStaleRule,

		referenceAbsoluteRule,
		referenceCycleRule,
		referenceDanglingRule,
		referenceDepthRule,
		referenceForeignRule,
		referenceManualOnlyRule,
		referenceMissingRule,
		referenceNotInvocableRule,
		referenceRemovedRule,
		referenceSyntaxRule,
		referenceUnbumpedRule,
		referenceUndeclaredRule,
		referenceUnknownRule,
		referenceVersionRule,

		metaContractRule,
		metaCopiedRule,
		metaExtractableRule,
		metaFewCallersRule,
		metaUsedByRule,

		duplicateNameRule,
		duplicatePendingRule,
		duplicateSkillRule,
		duplicateSourceRule,
		similarSkillRule,

		triggerFileRule,
		triggerLostRule,
		triggerStolenRule,
		triggerUnwantedRule,

		engine.InvalidSuppression,
		engine.UnusedSuppression,

		configInvalidRule,
	}
	set := make(engine.RuleSet, len(rules))
	for i := range rules {
		set[i] = &rules[i]
	}
	slices.SortFunc(set, func(a, b *engine.Rule) int {
		return cmp.Or(slices.Index(groups, a.Group)-slices.Index(groups, b.Group), strings.Compare(a.ID, b.ID))
	})
	return set
}
