package read

// Role is the part that an XML element plays in a manual.
type Role string

// The roles that a maintainer can give to the elements of any schema.
const (
	RoleSection    Role = "section"
	RoleTitle      Role = "title"
	RoleParagraph  Role = "paragraph"
	RoleItem       Role = "item"
	RoleCode       Role = "code"
	RoleInline     Role = "inline"
	RoleInlineCode Role = "inline_code"
	RoleKeyword    Role = "keyword"
	RoleEntry      Role = "entry"
	RoleLabel      Role = "label"
	RoleTable      Role = "table"
	RoleRow        Role = "row"
	RoleHeaderRow  Role = "header_row"
	RoleCell       Role = "cell"
	RoleIgnore     Role = "ignore"
)

// Roles lists them all.
var Roles = []Role{
	RoleSection, RoleTitle, RoleParagraph, RoleItem, RoleCode, RoleInline, RoleInlineCode, RoleKeyword,
	RoleEntry, RoleLabel, RoleTable, RoleRow, RoleHeaderRow, RoleCell, RoleIgnore,
}

// Roles that only the built-in schemas need.
const (
	roleGroup    Role = "group"    // holds blocks and says nothing about them
	roleBullets  Role = "bullets"  // an unordered list
	roleSteps    Role = "steps"    // a numbered list
	roleInfo     Role = "info"     // metadata, of which only the title and summary are text
	roleHead     Role = "head"     // holds a table's header rows
	roleLink     Role = "link"     // inline, with a target
	roleFootnote Role = "footnote" // stands inside a sentence but is not part of it
)

// builtinRoles covers DocBook and DITA.
var builtinRoles = wordTable(map[Role]string{
	RoleSection: `set book part article chapter appendix preface reference section sect1 sect2 sect3 sect4 sect5
		simplesect refentry refsection refsect1 refsect2 refsect3 refsynopsisdiv glossary glossdiv qandadiv
		partintro colophon dita topic concept task troubleshooting glossgroup`,
	RoleTitle: `title refentrytitle`,
	RoleParagraph: `para simpara p shortdesc refpurpose subtitle bridgehead cmd info prereq context result postreq
		stepresult note lq dd pd glossdef glossBody caption desc attribution`,
	RoleItem: `listitem step substep li sli choice callout`,
	RoleCode: `programlisting screen literallayout synopsis codeblock pre msgblock lines`,
	RoleInline: `emphasis phrase quote citetitle productname application acronym abbrev trademark subscript
		superscript refname manvolnum citerefentry member ph b i u q sub sup tm cite keyword
		menuchoice menucascade keycombo shortcut`,
	RoleInlineCode: `literal code command option filename function varname parameter envar constant type classname
		methodname structname structfield symbol token tag sgmltag userinput computeroutput replaceable keycap
		systemitem uri prompt codeph cmdname filepath apiname parmname systemoutput msgph tt`,
	RoleKeyword:   `firstterm guilabel guibutton guimenu guimenuitem uicontrol wintitle`,
	RoleEntry:     `varlistentry glossentry qandaentry dlentry plentry`,
	RoleLabel:     `term glossterm question dt pt`,
	RoleTable:     `table informaltable simpletable choicetable properties`,
	RoleRow:       `row tr strow chrow property`,
	RoleHeaderRow: `sthead chhead prophead`,
	RoleCell: `entry td th stentry choption chdesc choptionhd chdeschd proptype propvalue propdesc proptypehd
		propvaluehd propdeschd`,
	RoleIgnore: `indexterm remark draft-comment required-cleanup prolog titleabbrev titlealts navtitle toc index
		related-links colspec spanspec imageobject textobject alt data refmiscinfo revhistory include`,
	roleGroup: `variablelist dl parml body conbody
		taskbody refbody tgroup tbody tfoot refnamediv example informalexample figure fig formalpara warning caution
		important tip sidebar blockquote abstract qandaset answer glosslist cmdsynopsis`,
	roleBullets:  `itemizedlist ul sl choices steps-unordered`,
	roleSteps:    `orderedlist procedure substeps steps ol`,
	roleInfo:     `bookinfo articleinfo chapterinfo sectioninfo sect1info sect2info refentryinfo refmeta`,
	roleHead:     `thead`,
	roleLink:     `link xref ulink olink`,
	roleFootnote: `footnote fn`,
})

// otherXML holds the root elements of XML files that sites carry besides manuals.
var otherXML = wordSet(`rss feed RDF urlset sitemapindex svg OpenSearchDescription browserconfig project
	stylesheet schema map bookmap`)
