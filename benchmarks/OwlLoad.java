// Load an export with the OWL API, as Protégé does, and report what it made of it.

import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.profiles.*;

public class OwlLoad {
    public static void main(String[] arguments) throws Exception {
        OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
        OWLOntology ontology = manager.loadOntologyFromOntologyDocument(new File(arguments[0]));
        String skos = "http://www.w3.org/2004/02/skos/core#";
        OWLClass concept = manager.getOWLDataFactory().getOWLClass(IRI.create(skos + "Concept"));
        int broader = 0;
        for (OWLObjectPropertyAssertionAxiom link :
                ontology.getAxioms(AxiomType.OBJECT_PROPERTY_ASSERTION)) {
            IRI property = link.getProperty().asOWLObjectProperty().getIRI();
            if (property.toString().equals(skos + "broader")) {
                broader++;
            }
        }
        OWLProfileReport report = new OWL2DLProfile().checkOntology(ontology);
        report.getViolations().stream().limit(3).forEach(System.err::println);
        System.out.println(ontology.getClassAssertionAxioms(concept).size() + " " + broader + " "
                + report.getViolations().size());
    }
}
